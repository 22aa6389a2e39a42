/**
 * @import { SavedFoe } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */
import { numberNames, numberOrDice, usualFoe } from "../../fight/foe-form.js";
import { field, numberInput, textInput } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openSavedItem } from "./saved-item.js";

/** @param {Table} table @param {string} [item] @param {SavedFoe} [saved] */
export function openSavedFoe(table, item, saved) {
  /** @type {SavedFoe} */
  const draft = { kind: "foe", ...usualFoe(table), note: "", ...saved };
  const edited = () => ({ ...draft, number: numberOrDice(draft.number) });
  const names = numberNames(table);
  const required = true;
  openSavedItem(table, { noun: "foe", item, draft, edited }, () =>
    h(
      ".field-row.narrow",
      field("Number", textInput(draft, "number", { required }), "Or dice: 2d4"),
      field(names.armour, numberInput(draft, "armour_class", { required })),
      field(names.attack, numberInput(draft, "attack", { required })),
      field("Attacks", numberInput(draft, "attacks", { required, min: 1, max: 8 })),
      field("Damage", textInput(draft, "damage", { required })),
      field("Morale", numberInput(draft, "morale", { min: 2, max: 12, placeholder: "none" })),
    ),
  );
}
