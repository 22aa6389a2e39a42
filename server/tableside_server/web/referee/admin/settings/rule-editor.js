/**
 * @import { Rule } from "../../../core/protocol.js"
 * @import { Table } from "../../../core/table.js"
 * @import { Dialog } from "../../../ui/dialog.js"
 */
import { differing } from "../../../core/differing.js";
import { ABILITY_NAMES, SECRECIES } from "../../../core/words.js";
import { ruleInWords } from "../../../rules/forms.js";
import { button, checkbox, field, numberInput, select, textInput } from "../../../ui/controls.js";
import { confirmThen, dialogForm, openDialog } from "../../../ui/dialog.js";
import { h } from "../../../ui/dom.js";

/** @type {Rule} */
const BLANK = {
  id: null,
  name: "",
  dice: 1,
  sides: 20,
  roll_high: false,
  target: "sheet",
  number: null,
  number_name: "",
  default: null,
  against_name: "",
  ability: null,
  keep: null,
  naturals: false,
  hidden_shows: "dice",
  kind: "other",
  short: "",
  secrecy: "open",
};

/** On the wire, `bonus` is the target `referee` together with a number from the sheet. */
const SOURCES = {
  sheet: "A number on the sheet",
  referee: "The referee's number",
  bonus: "The referee's, with a bonus from the sheet",
  sheet_minus_referee: "The sheet's, less the referee's",
  sheet_plus_referee: "The sheet's, plus the referee's",
};

/**
 * @param {Table} table
 * @param {Partial<Rule>} given One of the table's rules, or a new one's start.
 */
export function openRule(table, given) {
  const opened = { ...BLANK, ...given };
  const rule = { ...opened };
  const hasBonus = rule.target === "referee" && Boolean(rule.number || rule.number_name);
  /** @type {string} */
  let source = hasBonus ? "bonus" : rule.target;

  /** The rule without what its hidden fields hold. @returns {Rule} */
  const shown = () => ({
    ...rule,
    target: /** @type {Rule["target"]} */ (source === "bonus" ? "referee" : source),
    ...(source === "referee" && { number: null, number_name: "", default: null }),
    ...(source === "sheet" && { against_name: "" }),
  });

  /** THAC0 as a bonus, or a bonus as THAC0, would nearly always hit. @param {string} picked */
  function pickSource(picked) {
    const isAttack = opened.id === "attack" || opened.number === "thac0";
    if (picked === "bonus" && rule.number === "thac0") {
      Object.assign(rule, { number: opened.id, number_name: "Attack bonus", default: 0 });
    } else if (isAttack && picked === "sheet_minus_referee") {
      Object.assign(rule, { number: "thac0", number_name: "THAC0", default: null });
    }
    source = picked;
  }

  function submit() {
    // Someone else may have changed another field meanwhile.
    const current = table.settings.rules.find(({ id }) => id === opened.id) ?? opened;
    const defined = { ...current, ...differing(opened, shown()) };
    return table.send("define_rule", { rule: defined }, { label: `Save the rule ${rule.name}` });
  }

  /** @param {Dialog} dialog */
  const remove = (dialog) =>
    confirmThen(
      "Delete",
      `No one can roll “${opened.name}” any more. Sheets keep their numbers.`,
      () => table.send("delete_rule", { rule: opened.id }).then(dialog.close),
    );

  /**
   * An empty choice stands for null.
   * @param {keyof Rule} name @param {Record<string, string>} options
   */
  const oneOf = (name, options) =>
    select(Object.entries(options), String(rule[name] ?? ""), (value) =>
      Reflect.set(rule, name, value || null),
    );

  const dice = () => [
    field("Dice", numberInput(rule, "dice", { required: true, min: 1, max: 20 })),
    field("Sides", numberInput(rule, "sides", { required: true, min: 2, max: 100 })),
    field(
      "Succeeds",
      select(
        [
          ["over", "At or over"],
          ["under", "At or under"],
        ],
        rule.roll_high ? "over" : "under",
        (way) => Object.assign(rule, { roll_high: way === "over" }),
      ),
    ),
    field("Throws", oneOf("keep", { "": "One", best: "Best of two", worst: "Worst of two" })),
  ];

  const numbers = () => [
    field("The number to meet", select(Object.entries(SOURCES), source, pickSource)),
    field("An ability's modifier", oneOf("ability", { "": "None", ...ABILITY_NAMES })),
    source !== "referee" && [
      field("Which number on the sheet", sheetNumberPicker(table, rule, opened)),
      field(
        "Its name on the sheet",
        textInput(rule, "number_name", {
          maxlength: 60,
          placeholder: rule.name,
          required: source === "bonus",
        }),
      ),
      field(
        "For a sheet without it",
        numberInput(rule, "default", { min: -1000, max: 1000, placeholder: "They cannot roll" }),
      ),
    ],
    source !== "sheet" &&
      field(
        "The name of the referee's number",
        textInput(rule, "against_name", { maxlength: 60, placeholder: "Difficulty" }),
      ),
  ];

  const presentation = () => [
    field(
      "Offered under",
      oneOf("kind", {
        save: "Saves",
        skill: "Skills",
        combat: "More, as an attack",
        other: "More",
      }),
    ),
    field("Column heading", textInput(rule, "short", { maxlength: 12, placeholder: rule.name })),
    field(
      "Starts at least as secret as",
      oneOf(
        "secrecy",
        Object.fromEntries(Object.entries(SECRECIES).map(([key, { name }]) => [key, name])),
      ),
    ),
    field(
      "A hidden roll shows",
      oneOf("hidden_shows", { dice: "The dice and the outcome", outcome: "Only the outcome" }),
    ),
  ];

  /** @param {Dialog} dialog */
  function view(dialog) {
    const others = opened.id && button("Delete", () => remove(dialog), { class: "danger" });
    const number = source === "referee" ? null : (rule.number ?? "its own");
    return dialogForm(
      dialog,
      { verb: "Save", submit, others },
      field(
        "Name",
        textInput(rule, "name", { required: true, maxlength: 60, autofocus: !opened.id }),
      ),
      h(".rule-fields.short", dice()),
      h(".rule-fields", numbers()),
      opened.id === "attack" &&
        (source === "bonus") !== hasBonus &&
        h("p.detail.warning", "Armour classes and foes' attacks keep their figures: retype those."),
      checkbox(
        "The best throw always succeeds, and the worst always fails",
        rule.naturals,
        (naturals) => Object.assign(rule, { naturals }),
      ),
      h(
        "p.answering",
        { role: "status" },
        rule.dice && rule.sides ? ruleInWords({ ...shown(), number }) : "…",
      ),
      h("details", h("summary", "On the form, and in secret"), h(".rule-fields", presentation())),
    );
  }
  openDialog(opened.id ? "Edit the rule" : "New rule", view, { size: "wide", unsaved: true });
}

/**
 * A rule has a number of its own, or shares another's, as a backstab shares THAC0.
 * @param {Table} table @param {Rule} rule @param {Rule} opened
 */
function sheetNumberPicker({ settings }, rule, opened) {
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const { number, number_name, name } of settings.rules) {
    if (number && number !== opened.id && !names.has(number))
      names.set(number, number_name || name);
  }
  const own = opened.id ?? "";
  return select([[own, "One of its own"], ...names], rule.number ?? own, (number) =>
    Object.assign(rule, { number: number || null, number_name: names.get(number) ?? "" }),
  );
}
