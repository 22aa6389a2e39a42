// Judges one roll by what this browser has kept and what the server has opened since.

import { sealedDice, sealedRoll, sealSeed, sealTerms } from "./bytes.js";

/**
 * @typedef {import("./bytes.js").Terms} Terms
 * @typedef {import("./memory.js").Kept} Kept
 *
 * @typedef {object} Roll
 * @property {string} character
 * @property {string} name
 * @property {string} label
 * @property {string} secrecy
 * @property {string} proof
 * @property {boolean} proxy
 * @property {boolean} entered
 * @property {string | null} nonce
 * @property {string | null} [seed]
 * @property {boolean} [success]
 * @property {number[]} [dice]
 * @property {number} [sides]
 * @property {number} [total]
 * @property {string} [text]
 * @property {import("../core/protocol.js").Blow} [blow]
 *
 * @typedef {object} Opening An open `called`, or a `revealed`.
 * @property {string | null} salt
 * @property {{character: string, terms: Terms}[]} rollers
 * @property {{difficulty?: string, id?: string, against?: number | null}} check
 * @property {Roll[]} [rolls]
 * @property {string[]} [waiting]
 *
 * @typedef {object} Evidence
 * @property {Kept} kept
 * @property {Map<string, Roll>} rolled By character: the `rolled` events.
 * @property {Opening} [opening]
 *
 * @typedef {"proved" | "sealed" | "unproved" | "unseen" | "failed"} Status
 * @typedef {{status: Status, why: string}} Verdict
 */

/** @type {(why: string) => Verdict} */
const failed = (why) => ({ status: "failed", why });

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Null while nothing is known of the roll, and nothing is wrong with its call.
 * @param {Evidence} evidence
 * @param {string} character
 * @returns {Verdict | null}
 */
export function judge({ kept, rolled, opening }, character) {
  const revealed = opening?.rolls?.find((roll) => roll.character === character);
  const versions = [rolled.get(character), revealed].filter((roll) => roll !== undefined);
  const roll = versions.at(-1);
  const fault =
    versions.map((version) => contradiction(version, kept)).find(Boolean) ??
    (opening && brokenTerms(opening, kept));
  if (fault) return failed(fault);
  const expected = revealed || opening?.waiting?.includes(character);
  if (opening?.rolls && !expected && kept.shown[character]) {
    return failed("The roll is missing from what was revealed.");
  }
  if (!roll) return null;
  if (!roll.nonce) return { status: "unproved", why: "" };
  if (!roll.seed) {
    if (roll.secrecy === "open" || revealed) return failed("The seed was not opened.");
    return { status: "sealed", why: "The terms and the dice are fixed. A reveal will prove them." };
  }
  if (!kept.seals || !opening) {
    return { status: "unseen", why: "Load the log back to this roll's call to check it." };
  }
  if (sealSeed(roll.seed) !== kept.seals.seeds[character]) {
    return failed("The seed is not the one that was sealed.");
  }
  const terms = opening.rollers.find((roller) => roller.character === character)?.terms;
  if (!terms || !fits(roll, sealedRoll(terms, roll.seed, roll.nonce))) {
    return failed("The result is not what the sealed seed gives.");
  }
  if (!versions.every(({ blow }) => damageFits(blow?.throw, roll))) {
    return failed("The damage is not what the sealed seed gives.");
  }
  return {
    status: "proved",
    why: "This browser checked the terms and the dice against the seals.",
  };
}

/**
 * An attack's damage dice are the next that its seal gives. A sorted roll may list them in any order.
 * @param {import("../core/protocol.js").Throw | null | undefined} thrown
 * @param {Roll} roll
 */
function damageFits(thrown, { seed, nonce, dice = [], sides = 0 }) {
  const shown = thrown?.terms.flatMap((term) => term.dice) ?? [];
  // Fate and digit dice are recorded as other faces than those drawn.
  if (!seed || !nonce || shown.some((die) => die.fate || [66, 666].includes(die.sides)))
    return true;
  const next = sealedDice(seed, nonce);
  for (const _ of dice) next(sides);
  const due = shown.map((die) => `d${die.sides} ${next(die.sides)}`);
  return same(shown.map((die) => `d${die.sides} ${die.face}`).sort(), due.sort());
}

/**
 * How a roll differs from what this browser sent or first saw, if it does.
 * @param {Roll} roll
 * @param {Kept} kept
 */
function contradiction(roll, kept) {
  // First, since a roll that is made again after a restore also differs from the nonce on record.
  const first = kept.shown[roll.character];
  for (const field of /** @type {const} */ (["nonce", "success", "dice"])) {
    if (first?.[field] !== undefined && roll[field] !== undefined) {
      if (!same(first[field], roll[field])) return "The roll is not as it first appeared.";
    }
  }
  const own = kept.nonces[roll.character];
  if (own && own !== roll.nonce) return "The server did not use this browser's share of the roll.";
  if ((roll.proof === "unproved") !== !roll.nonce) return "The roll's label does not fit it.";
  return undefined;
}

/**
 * @param {Opening} opening
 * @param {Kept} kept
 */
function brokenTerms({ salt, rollers, check }, { seals }) {
  if (!seals?.terms) return undefined;
  if (!salt) return "The terms were not opened.";
  const asked = check.difficulty?.toUpperCase();
  const intact =
    rollers.every(({ terms }) => terms.asked?.toUpperCase() === asked) &&
    rollers.every(({ terms }) => (terms.id ?? undefined) === check.id) &&
    rollers.every(({ terms }) => terms.against === (check.against ?? terms.against)) &&
    sealTerms(salt, rollers) === seals.terms;
  return intact ? undefined : "The difficulty is not the one that was sealed.";
}

/**
 * @param {Roll} roll
 * @param {ReturnType<typeof sealedRoll>} due
 */
function fits(roll, { dice, sides, total, success, opening }) {
  const words = roll.text ?? "";
  return (
    same([roll.dice, roll.sides, roll.total, roll.success], [dice, sides, total, success]) &&
    words.startsWith(opening) &&
    words.endsWith(success ? "success" : "failure")
  );
}
