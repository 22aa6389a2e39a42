// Attacks, morale and rounds in a few words, for the log, the dock, the dashboard and the overlay.
/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Initiative } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { outcomeOf } from "../core/calls.js";
import { counted, listed, signed } from "../core/words.js";
import { die, outcomeMark, rolledDice, thrownDice } from "../ui/dice.js";
import { h } from "../ui/dom.js";

export const WHO_IS_FIRST = {
  party: "The party goes first",
  foes: "The foes go first",
  both: "Both sides at once",
};

/** @param {Roller} roller */
export const isFoe = ({ character }) => character.startsWith("foe-");

/** Whether a call is the foes' attacks. @param {Call} call */
export const isVolley = (call) => [...call.rollers.values()].some((r) => r.blow && isFoe(r));

/** How a roll went: a hit with its damage, a miss, or else a plain outcome. @param {Roller} roller */
export function rollerMark(roller) {
  const outcome = outcomeOf(roller);
  if (!outcome || outcome === "void") return outcomeMark(outcome);
  const passed = outcome === "success";
  if (roller.blow) return outcomeMark(outcome, passed ? `Hit for ${roller.blow.damage}` : "Miss");
  return isFoe(roller) ? outcomeMark(outcome, passed ? "Holds" : "Breaks") : outcomeMark(outcome);
}

/** What a roll's two outcomes are called. @param {Roller} roller */
export function outcomeNames(roller) {
  if (roller.blow) return { success: "hit", failure: "miss" };
  if (isFoe(roller)) return { success: "holds", failure: "breaks" };
  return { success: "success", failure: "failure" };
}

/** "Damage 1d8, +1 Strength", where this viewer may know the dice of a hit. @param {Roller} roller */
export function damageInWords(roller) {
  const { throw: thrown, bonus } = roller.blow ?? {};
  if (!thrown || outcomeOf(roller) !== "success") return "";
  return `Damage ${thrown.expression}${bonus ? `, ${signed(bonus)} Strength` : ""}`;
}

/** @param {Roller} roller @param {boolean} landing */
export function damageDice(roller, landing) {
  const thrown = outcomeOf(roller) === "success" && roller.blow?.throw;
  return thrown ? thrownDice(thrown, landing) : undefined;
}

/**
 * A roll's dice, to show large. A hit shows its damage in place of a hidden die.
 * @param {Roller} roller @param {boolean} landing
 */
export function shownDice(roller, landing) {
  const { roll, terms } = roller;
  const damage = damageDice(roller, landing);
  return [roll && (roll.dice || !damage) && rolledDice(roll, { terms, landing }), damage];
}

/** What the foes' attacks did: "Borin takes 7 (2 hits) and Sylva takes 3". @param {Call} call */
export function volleyInWords(call) {
  /** @type {Map<string, number[]>} */
  const taken = new Map();
  for (const roller of call.rollers.values()) {
    const { target, damage } = roller.blow ?? {};
    if (!target || !damage || outcomeOf(roller) !== "success") continue;
    taken.set(target, [...(taken.get(target) ?? []), damage]);
  }
  const wounds = [...taken].map(([target, hits]) => {
    const total = hits.reduce((sum, each) => sum + each);
    return `${target} takes ${total}${hits.length > 1 ? ` (${counted(hits.length, "hit")})` : ""}`;
  });
  return listed(wounds) || "No hits";
}

/** Both sides' dice. @param {Initiative} initiative @param {boolean} landing */
export function initiativeDice({ party, foes }, landing) {
  return Object.entries({ Party: party, Foes: foes }).map(([side, { face, modifier, total }]) =>
    h(
      "span.term",
      h("span.term-label", side),
      h("span.dice", { class: landing && "landing" }, die({ sides: 6, face })),
      modifier !== 0 && h("span.term-label", `${signed(modifier)} = ${total}`),
    ),
  );
}

/** @param {Initiative} initiative @param {boolean} landing */
export function roundCard(initiative, landing) {
  return h(
    ".free-roll.round-card",
    h(".call-head", h("b.call-label", `Round ${initiative.round}`)),
    h(".roller-main", initiativeDice(initiative, landing), h("b", WHO_IS_FIRST[initiative.first])),
  );
}

/**
 * A warning, if revealing these calls would give away a number of foes who are still fighting.
 * Without `calls`, it is about any attack at all.
 * @param {Table} table @param {Call[]} [calls]
 */
export function revealWarning(table, calls) {
  const rollers = calls?.flatMap((call) => [...call.rollers.values()]);
  const exposed = table.foes.filter(
    ({ id, number }) =>
      number > 0 && (rollers?.some((r) => r.blow?.foe === id || r.character === id) ?? true),
  );
  if (!exposed.length) return "";
  const names = listed(exposed.map(({ name }) => name));
  return `The fight with ${names} is not over, and a revealed roll shows the armour class, attack or morale behind it.`;
}

/**
 * The same for a table's roll: the row that brought the foes may spell out their numbers.
 * So may another roll that met the same kind.
 * @param {Table} table @param {{ roll: string, meeting?: { foes: { name: string }[] } | null }} roll
 */
export function rowWarning(table, { roll, meeting }) {
  const met = meeting?.foes.some((kind) =>
    table.foes.some(({ name }) => name.startsWith(kind.name)),
  );
  return met || table.put_up.includes(roll) ? revealWarning(table) : "";
}
