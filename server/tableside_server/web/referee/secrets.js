// The unrevealed calls and free rolls in a page of a recap.

/**
 * @import { TableEvent } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Surprise } from "../dashboard/surprise.js"
 * @import { Child } from "../ui/dom.js"
 */
import { Call, isAboutCall } from "../core/calls.js";
import { surpriseOfCall, surpriseOfThrow } from "../dashboard/surprise.js";
import { revealWarning, rowWarning } from "../fight/blows.js";
import { callCard } from "../log/call-card.js";
import { freeRoll } from "../log/free-roll.js";

/**
 * `settled` is false while a roll is awaited, and where none was made.
 * @typedef {object} Secret
 * @property {string} id
 * @property {string} label
 * @property {() => Child} card
 * @property {() => string} warning Empty unless a reveal would tell on foes who are still fighting.
 * @property {Surprise | undefined} surprise
 * @property {boolean} settled
 */

/** @param {Table} table @param {TableEvent[]} events @returns {Secret[]} */
export function secretsIn(table, events) {
  /** @type {Map<string, Call | Secret>} */
  const found = new Map();
  for (const event of events) {
    if (event.kind === "dice_rolled") {
      found.set(event.roll, {
        id: event.roll,
        label: event.label || "a free roll",
        card: () => freeRoll(table, event),
        warning: () => rowWarning(table, event),
        surprise: event.throw && surpriseOfThrow(event.throw),
        settled: true,
      });
    } else if (isAboutCall(event)) {
      const call = found.get(event.call) ?? new Call(event.call);
      found.set(call.id, call);
      if (call instanceof Call) call.learn(event);
    }
  }
  return [...found.values()].map((each) => (each instanceof Call ? ofCall(table, each) : each));
}

/** @param {Table} table @param {Call} call @returns {Secret} */
function ofCall(table, call) {
  const rolled = [...call.rollers.values()].some(({ roll }) => roll);
  return {
    id: call.id,
    label: call.label,
    card: () => callCard(table, call),
    warning: () => revealWarning(table, [call]),
    surprise: surpriseOfCall(call),
    settled: rolled && !table.waiting.has(call.id),
  };
}
