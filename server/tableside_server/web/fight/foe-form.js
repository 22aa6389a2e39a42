// Putting up foes, and changing them.
/**
 * @import { RefereeFoe } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { differing } from "../core/differing.js";
import { field, numberInput, textInput } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {Table} table */
const attackRule = ({ settings }) => settings.rules.find(({ id }) => id === "attack");

/** An unarmoured foe of one hit die, as the table's attack rule counts. @param {Table} table */
export function usualFoe(table) {
  const rule = attackRule(table);
  const ascending = rule?.roll_high && rule.target === "referee";
  const numbers = ascending ? { armour_class: 10, attack: 0 } : { armour_class: 9, attack: 19 };
  return { name: "", number: 1, ...numbers, attacks: 1, damage: "1d6", morale: null };
}

/** How many, as it was typed: a number, or else dice. @param {number | string} typed */
export const numberOrDice = (typed) => (/^\s*\d+\s*$/.test(String(typed)) ? Number(typed) : typed);

/** What the table's attack rule calls a foe's two numbers. @param {Table} table */
export function numberNames(table) {
  const rule = attackRule(table);
  return { armour: rule?.against_name || "Armour class", attack: rule?.number_name || "Attack" };
}

/** @param {Table} table @param {RefereeFoe} [foe] The one to change. */
export function openFoeForm(table, foe) {
  const { id, ...before } = { id: "", ...usualFoe(table), ...foe };
  const draft = { ...before };
  const names = numberNames(table);

  function submit() {
    const given = { ...draft, number: numberOrDice(draft.number) };
    if (!foe) return table.send("add_foes", { foes: [given] }, { label: `Put up ${draft.name}` });
    return table.send(
      "edit_foe",
      { foe: id, ...differing(before, given) },
      { label: `Change ${foe.name}` },
    );
  }

  const required = true;
  const words = { required, maxlength: 60, autofocus: true, placeholder: "Goblins" };
  openDialog(
    foe ? `Change ${foe.name}` : "Put up foes",
    (dialog) =>
      dialogForm(
        dialog,
        { verb: foe ? "Save" : "Put them up", submit },
        h(
          ".foe-form",
          { "data-field": !foe && "foes[0]" },
          field("Name", textInput(draft, "name", words)),
          field("Number", textInput(draft, "number", { required }), !foe && "Or dice: 2d4"),
          h("p.detail", "Players see only those two."),
          field(names.armour, numberInput(draft, "armour_class", { required })),
          field(names.attack, numberInput(draft, "attack", { required })),
          field("Morale", numberInput(draft, "morale", { min: 2, max: 12, placeholder: "none" })),
          field("Damage", textInput(draft, "damage", { required }), "Or one each: 1d3/1d3/1d6"),
          field("Attacks", numberInput(draft, "attacks", { required, min: 1, max: 8 })),
        ),
      ),
    { unsaved: true },
  );
}
