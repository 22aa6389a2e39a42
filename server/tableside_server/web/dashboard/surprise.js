// How likely a result was. The closing show reveals the least likely first.

/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Throw } from "../core/protocol.js"
 */
import { decimal, percent } from "../core/words.js";

/** @typedef {{ chance: number, words: string }} Surprise */

/** @param {number} chance @returns {Surprise} */
function surprise(chance) {
  const verdict = chance < 0.4 ? "Against the odds" : chance > 0.6 ? "As expected" : "A toss-up";
  return { chance, words: `${verdict}: ${percent(chance)} chance of this` };
}

/** None where the referee's ruling stands in place of the dice. @param {Roller} roller */
export function surpriseOfRoll({ roll, ruling }) {
  if (!roll?.odds || ruling) return undefined;
  return surprise(roll.success ? decimal(roll.odds) : 1 - decimal(roll.odds));
}

/** @param {Throw} thrown */
export function surpriseOfThrow({ rarity, total }) {
  if (!rarity) return undefined;
  const chance = decimal(rarity.chance);
  if (!rarity.tail) return surprise(chance);
  // Most totals are a little high or low, and that is neither expected nor an upset.
  return { chance, words: `${percent(chance)} chance of ${total} or ${rarity.tail}` };
}

/** That of its least likely roll. @param {Call} call */
export function surpriseOfCall({ rollers }) {
  return [...rollers.values()].map(surpriseOfRoll).sort(leastLikelyFirst)[0];
}

/** Unknown odds come last. @param {Surprise | undefined} a @param {Surprise | undefined} b */
export const leastLikelyFirst = (a, b) => (a?.chance ?? 2) - (b?.chance ?? 2);
