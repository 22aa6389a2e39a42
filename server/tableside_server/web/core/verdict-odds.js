// The chance of a call's verdict, which changes when a roller is excused or a roll is voided.

/** @import { Call } from "./calls.js" */

/**
 * The chance, before any dice, that those who still count win the verdict. There is none if no one
 * counts, or for a contest that has lost a roller: that takes margins, which pages do not work out.
 * @param {Call} call
 */
export function verdictOdds({ group, verdict, rollers }) {
  const counting = [...rollers.values()].filter((one) => !one.cancelled && one.ruling !== "void");
  if (!group || !verdict || !counting.length) return undefined;
  if (counting.length === rollers.size) return group;
  if (verdict === "contest") return undefined;
  const needed = { any: 1, half: Math.ceil(counting.length / 2), all: counting.length }[verdict];
  return chanceOfAtLeast(
    needed,
    counting.map(({ odds }) => odds ?? "0"),
  );
}

/** As `group_odds` does on the server. @param {number} needed @param {string[]} chances Fractions. */
function chanceOfAtLeast(needed, chances) {
  // ways[n] counts the throws in which just n succeed.
  let ways = [1n];
  for (const chance of chances) {
    const [good = 0n, total = 1n] = chance.split("/").map(BigInt);
    ways = [...ways, 0n].map((same, n, all) => same * (total - good) + (all[n - 1] ?? 0n) * good);
  }
  const [wins, throws] = [sum(ways.slice(needed)), sum(ways)];
  // A certainty has no stroke, as on the wire: that is how `percent` tells it from a near one.
  if (wins === 0n) return "0";
  return wins === throws ? "1" : `${wins}/${throws}`;
}

/** @param {bigint[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0n);
