// What a table's roll led to, for the referee: the further dice, and the monsters that are met.

/**
 * @import { Draw, Foe, TableRolled } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { foeInWords } from "../core/words.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Whether a referee has made the roll's monsters the encounter. @param {Table} table @param {TableRolled} roll */
export const wasPutUp = (table, { roll }) => table.put_up.includes(roll);

/**
 * The referee's page turns to the fight on `put-up`.
 * @param {Table} table @param {object[]} foes @param {string} label
 * @param {string} [roll] The one that brought them.
 */
export async function putUpFoes(table, foes, label, roll) {
  const isMoot = () => roll !== undefined && table.put_up.includes(roll);
  const sent = await table.send("add_foes", { foes, roll }, { label, isMoot });
  table.dispatchEvent(new Event("put-up"));
  return sent;
}

/**
 * As the server puts foes up, it rolls dice for their number and gives a namesake a letter.
 * @param {Table} table @param {Foe[]} foes
 */
function asPlayersSee(table, foes) {
  const taken = new Set(table.foes.map(({ name }) => name));
  const words = foes.map((foe) => {
    let name = foe.name;
    for (const letter of "BCDEFGHIJKLMNOPQRSTUVWXYZ") {
      if (taken.has(name)) name = `${foe.name} ${letter}`;
    }
    taken.add(name);
    return typeof foe.number === "string"
      ? `${name} and their number`
      : foeInWords({ ...foe, name });
  });
  return words.join(", ");
}

/** @param {Draw} draw */
const totalOf = ({ throw: { total, success } }) =>
  success === null ? total : success ? "yes" : "no";

/** @param {Draw[]} draws */
export function drawsMade(draws) {
  const words = draws.map((draw) =>
    `${draw.label} ${draw.throw.expression}: ${totalOf(draw)}`.trim(),
  );
  return words.length > 0 && h("p.detail", words.join(" · "));
}

/** @param {Table} table @param {TableRolled} roll */
export function meetingCard(table, roll, { urgent = false, inPlay = true } = {}) {
  if (!roll.meeting) return null;
  const { foes, rolls } = roll.meeting;
  const putUp = () => putUpFoes(table, foes, "Make it the encounter", roll.roll);
  return h(
    ".meeting",
    h(
      "dl",
      rolls.map((draw) => h("div", h("dt", draw.label), h("dd", draw.result ?? totalOf(draw)))),
    ),
    inPlay &&
      foes.length > 0 &&
      !wasPutUp(table, roll) &&
      button(
        ["Make it the encounter ", h("small", `Players see ${asPlayersSee(table, foes)}`)],
        putUp,
        { class: urgent ? "primary once" : "once" },
      ),
  );
}
