// Keeps the commitments that this browser has seen, and checks every opening against them.

import { raiseAlarm, SealBadge } from "./badge.js";
import { SealMemory } from "./memory.js";
import { judge } from "./verdict.js";

const CALLS_IN_MEMORY = 2000;

/**
 * @typedef {import("./verdict.js").Verdict} Verdict
 * @typedef {import("./verdict.js").Roll} Roll
 * @typedef {import("./memory.js").Kept} Kept
 *
 * @typedef {object} Progress
 * @property {string} label
 * @property {Map<string, Verdict>} verdicts By character.
 *
 * @typedef {import("./verdict.js").Evidence & Progress} Case
 */

/** Dispatches `failure`, with `detail` {call, character, why}, as it puts an alarm on the page. */
export class SealKeeper extends EventTarget {
  #memory;
  /** @type {Map<string, Case>} */
  #cases = new Map();

  /** @param {string} tableId */
  constructor(tableId) {
    super();
    this.#memory = new SealMemory(tableId);
  }

  /**
   * Takes any event, in any order, any number of times.
   * @param {any} event
   */
  observe(event) {
    if (!["called", "rolled", "revealed"].includes(event.kind)) return;
    this.#update(event.call, (found) => {
      const { kept } = found;
      found.label = event.label;
      kept.at = Math.min(kept.at, event.at);
      if (event.kind === "rolled") found.rolled.set(event.character, event);
      else if (event.secrecy === "open") found.opening = event;
      // The seals in a `revealed` come with their opening, and so commit to nothing.
      if (event.kind === "called") kept.seals ??= sealsOf(event);
      /** @type {Roll[]} */
      const rolls = event.kind === "rolled" ? [event] : (event.rolls ?? []);
      for (const { character, nonce, success, dice } of rolls) {
        kept.shown[character] ??= { nonce, success, dice };
      }
    });
  }

  /**
   * The server said `ok` to a player's own `roll` with this nonce. A refused roll binds nothing.
   * @param {string} call
   * @param {string} character
   * @param {string} nonce
   */
  accepted(call, character, nonce) {
    this.#update(call, ({ kept }) => {
      kept.nonces[character] = nonce;
    });
  }

  /** A restore may have undone a reveal. Commitments and broken seals are remembered. */
  forgetOpenings() {
    for (const found of this.#cases.values()) delete found.opening;
  }

  /**
   * An element that shows how this roll stands, and keeps itself up to date.
   * @param {string} call
   * @param {string} character
   * @returns {HTMLElement}
   */
  badge(call, character) {
    const verdict = () => this.#cases.get(call)?.verdicts.get(character);
    return new SealBadge(this, `judged ${call}`, verdict);
  }

  /**
   * @param {string} call
   * @param {(found: Case) => void} change
   */
  #update(call, change) {
    const found = this.#cases.get(call) ?? this.#open(call);
    found.kept = merged(found.kept, this.#memory.read(call));
    change(found);
    this.#memory.write(call, found.kept);
    this.#judge(call, found);
  }

  /** @param {string} call */
  #open(call) {
    /** @type {Case} */
    const found = {
      label: "",
      kept: { at: Date.now(), nonces: {}, shown: {} },
      rolled: new Map(),
      verdicts: new Map(),
    };
    this.#cases.set(call, found);
    const [oldest] = this.#cases.keys();
    if (oldest && this.#cases.size > CALLS_IN_MEMORY) this.#cases.delete(oldest);
    return found;
  }

  /**
   * @param {string} call
   * @param {Case} found
   */
  #judge(call, found) {
    for (const character of Object.keys({ ...found.kept.seals?.seeds, ...found.kept.shown })) {
      if (found.verdicts.get(character)?.status === "failed") continue;
      const verdict = judgeOrFail(found, character);
      if (verdict) found.verdicts.set(character, verdict);
      if (verdict?.status !== "failed") continue;
      raiseAlarm(`${found.label}: ${verdict.why} Do not trust this roll.`);
      const detail = { call, character, why: verdict.why };
      this.dispatchEvent(new CustomEvent("failure", { detail }));
    }
    this.dispatchEvent(new Event(`judged ${call}`));
  }
}

/** @type {typeof judge} */
function judgeOrFail(evidence, character) {
  try {
    return judge(evidence, character);
  } catch {
    return { status: "failed", why: "What was opened cannot be read." };
  }
}

/** @param {{terms_seal: string | null, rollers: {character: string, seed_seal: string}[]}} called */
function sealsOf({ terms_seal, rollers }) {
  const seeds = Object.fromEntries(rollers.map((roller) => [roller.character, roller.seed_seal]));
  return { terms: terms_seal, seeds };
}

/**
 * Adds what an earlier visit or another tab has stored.
 * @param {Kept} own
 * @param {Kept | undefined} stored
 * @returns {Kept}
 */
function merged(own, stored) {
  return {
    at: Math.min(own.at, stored?.at ?? Infinity),
    seals: own.seals ?? stored?.seals,
    nonces: { ...stored?.nonces, ...own.nonces },
    shown: { ...stored?.shown, ...own.shown },
  };
}
