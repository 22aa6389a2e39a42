// Which events share an entry in the log. A call is one card, and a run of small news one line.

/** @import { CallEvent, TableEvent } from "../core/protocol.js" */
import { isAboutCall } from "../core/calls.js";

/**
 * `events` are oldest first. A `fold` says what its run is about.
 * @typedef {{ key: string, events: TableEvent[], fold?: "turns" | "sheets" | "newcomers" }} Entry
 */

/** These are in plain view elsewhere. A search still finds them. */
const UNLISTED = new Set(["prepared_changed", "library_changed", "roll_saved", "roster_changed"]);
const ON_CARDS = new Set(["called", "rolled", "revealed", "concluded", "told"]);

/** @param {TableEvent} event @returns {event is CallEvent & { kind: "called" | "rolled" | "revealed" | "concluded" | "told" }} */
export function isCard(event) {
  return isAboutCall(event) && ON_CARDS.has(event.kind);
}

/**
 * A card stands at its latest roll or reveal, but no later than `heldAt`: the last event
 * when the reader scrolled back. Without `tidy`, nothing is folded or left out.
 * @param {TableEvent[]} events @param {{ tidy: boolean, heldAt?: string }} options
 * @returns {Entry[]}
 */
export function groupEvents(events, { tidy, heldAt }) {
  /** @type {Map<string, TableEvent>} */
  const placed = new Map();
  /** @type {Map<string, string>} */
  const cursorOfRoll = new Map();
  let held = false;
  for (const event of events) {
    if (event.kind === "dice_rolled") cursorOfRoll.set(event.roll, event.cursor);
    const rolledAt = event.kind === "dice_revealed" && cursorOfRoll.get(event.roll);
    const key = isCard(event) ? `call ${event.call}` : rolledAt || event.cursor;
    // A reveal holds only what is public, and what the roll led to must stay on the referee's card.
    const shown = event.kind === "dice_revealed" ? { ...placed.get(key), ...event } : event;
    if (!held) placed.delete(key);
    if (!placed.has(key) && !(tidy && UNLISTED.has(event.kind))) placed.set(key, shown);
    held ||= event.cursor === heldAt;
  }
  const entries = [...placed].map(([key, event]) => ({ key, events: [event] }));
  return tidy ? folded(entries) : entries;
}

/** @param {Entry[]} singles */
function folded(singles) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {Entry[]} What the clock rolled in vain, which folds away once another turn passes. */
  let misses = [];
  for (const { key, events } of singles) {
    const [event, run] = [/** @type {TableEvent} */ (events[0]), entries.at(-1)];
    const fold = foldOf(event);
    if (fold && run?.fold === fold && (fold !== "turns" || followsOn(run, event))) {
      run.events.push(...misses.flatMap((miss) => miss.events), event);
      misses = [];
    } else if (run?.fold === "turns" && isMiss(event, run)) misses.push({ key, events });
    else {
      entries.push(...misses, { key, events, fold });
      misses = [];
    }
  }
  return [...entries, ...misses].flatMap(unlessAPair);
}

/** Two new characters are news; more are an import. @param {Entry} entry @returns {Entry[]} */
function unlessAPair(entry) {
  if (entry.fold !== "newcomers" || entry.events.length > 2) return [entry];
  return entry.events.map((event) => ({ key: event.cursor, events: [event] }));
}

/** @param {TableEvent} event @returns {Entry["fold"]} */
function foldOf(event) {
  if (event.kind === "character_changed") return "sheets";
  if (event.kind === "character_added" && !event.dice) return "newcomers";
  if (event.kind !== "clock_changed") return undefined;
  const quiet = event.change === "turn" && !event.lights.length && !event.timers.length;
  return quiet ? "turns" : undefined;
}

/** @param {Entry} run @param {TableEvent} event */
function followsOn({ events }, event) {
  const last = events.at(-1);
  const turns = last?.kind === "clock_changed" && event.kind === "clock_changed";
  return turns && event.clock.turn === last.clock.turn + 1;
}

/** A table's test that failed at the very moment of a turn. @param {TableEvent} event @param {Entry} run */
function isMiss(event, { events }) {
  const missed = event.kind === "dice_rolled" && event.band && event.throw?.success === false;
  return missed && event.at === events.at(-1)?.at;
}
