// The parts of a sheet's editor.

/**
 * @import { Character, Replies, Scores } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Latest } from "../ui/latest.js"
 * @typedef {Pick<Character, "name" | "race" | "class" | "level" | "armour_class" | "numbers"
 *   | "weapons">} SheetDraft
 */
import { ABILITIES, ABILITY_NAMES } from "../core/words.js";
import { checkbox, field, listEditor, numberInput, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { sheetRules } from "./sheet-numbers.js";

const RACES = ["Human", "Dwarf", "Elf", "Halfling"];
const CLASSES = ["Fighter", "Cleric", "Magic-User", "Thief", "Dwarf", "Elf", "Halfling"];

/** @param {SheetDraft} draft */
export function identityFields(draft) {
  /** @param {"race" | "class"} name @param {string} label @param {string[]} usual */
  const trait = (name, label, usual) => [
    field(label, textInput(draft, name, { maxlength: 40, list: `usual-${name}` })),
    h(
      "datalist",
      { id: `usual-${name}` },
      usual.map((value) => h("option", { value })),
    ),
  ];
  return [
    field(
      "Name",
      textInput(draft, "name", { required: true, maxlength: 60, autofocus: !draft.name }),
    ),
    h(
      ".row.calling",
      trait("race", "Race", RACES),
      trait("class", "Class", CLASSES),
      field("Level", numberInput(draft, "level", { min: 0, max: 36, required: true })),
    ),
  ];
}

/** @param {Scores} scores */
export function scoreFields(scores) {
  const bounds = { min: 1, max: 30, inputmode: "numeric" };
  return h(
    ".score-fields",
    { "data-field": "scores" },
    ABILITIES.map((ability) =>
      field(
        ability.toUpperCase(),
        numberInput(scores, ability, { ...bounds, "aria-label": ABILITY_NAMES[ability] }),
      ),
    ),
  );
}

/**
 * Each box shows the class's number until one is typed over it.
 * @param {Table} table @param {SheetDraft} draft @param {Latest<Replies["class_numbers"]>} usual
 */
export function numberFields(table, draft, usual) {
  const asked = { class: draft.class, race: draft.race, level: draft.level ?? 1 };
  usual.ask(asked, () => table.request("class_numbers", asked));
  const unknown = draft.class.trim() && usual.answer?.known === false && !usual.stale;
  const boxes = sheetRules(table).map(({ number, number_name, name, short, ...rule }) =>
    field(
      number_name || short || name,
      numberInput(draft.numbers, number, {
        "aria-label": number_name || name,
        placeholder: usual.overdue ? "…" : (usual.answer?.numbers[number] ?? rule.default ?? "–"),
      }),
    ),
  );
  return [
    unknown &&
      h(
        "p.detail",
        { role: "status" },
        `There is no table for the class “${draft.class.trim()}”, so type its saves and THAC0 below.`,
      ),
    h(
      "details.sheet-part",
      h("summary", "Saves, THAC0 and skills"),
      h("p.detail", "Class and level fill these in. Type over any of them."),
      h(".number-fields", { "data-field": "numbers" }, boxes),
    ),
  ];
}

/** @param {SheetDraft} draft @param {() => void} redraw */
export function combatFields(draft, redraw) {
  const blank = () => ({ name: "", damage: "1d6", bonus: 0, missile: false });
  return h(
    "details.sheet-part.combat",
    h("summary", "Armour class and weapons"),
    field("Armour class", numberInput(draft, "armour_class", { min: -100, max: 100 })),
    h("p.detail", "An attack adds Strength, or Dexterity to hit with a missile, by itself."),
    listEditor(
      draft.weapons,
      { noun: "weapon", most: 12, blank, redraw, field: "weapons" },
      (weapon, label) =>
        h(
          ".weapon-fields",
          field(
            "Weapon",
            textInput(weapon, "name", { ...label("Name"), required: true, maxlength: 60 }),
          ),
          field(
            "Damage",
            textInput(weapon, "damage", { ...label("Damage"), required: true, maxlength: 60 }),
          ),
          field("To hit", numberInput(weapon, "bonus", { ...label("To hit"), required: true })),
          checkbox("Missile", weapon.missile, (missile) => Object.assign(weapon, { missile })),
        ),
    ),
  );
}

/** @param {Character["rolls"]} rolls @param {() => void} redraw */
export function savedRollFields(rolls, redraw) {
  const blank = () => ({ name: "", text: "" });
  return listEditor(
    rolls,
    { noun: "saved roll", most: 20, blank, redraw, field: "rolls" },
    (roll, label) => [
      textInput(roll, "name", { ...label("Name"), required: true, maxlength: 60 }),
      textInput(roll, "text", { ...label("Dice"), required: true, maxlength: 500 }),
    ],
  );
}
