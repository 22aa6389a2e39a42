// A sheet's saves and skills, which its player can roll with a tap.

/**
 * @import { Character, Settings } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @typedef {Settings["rules"][number] & { number: string }} SheetRule
 */
import { numberOf } from "../rules/forms.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** One rule for each number that a sheet can have. @param {Table} table */
export function sheetRules({ settings }) {
  const first = (/** @type {string | null} */ id) => settings.rules.find((r) => r.number === id);
  return /** @type {SheetRule[]} */ (
    settings.rules.filter((rule) => rule.number && first(rule.number) === rule)
  );
}

/** "AC 4 · THAC0 19 · Saves 8 9 10 13 12" @param {Table} table @param {Character} sheet */
export function numbersLine(table, sheet, withSaves = true) {
  const ofKind = (/** @type {string} */ kind) =>
    sheetRules(table).filter((rule) => rule.kind === kind && numberOf(sheet, rule) !== undefined);
  const saves = withSaves ? ofKind("save") : [];
  const parts = [
    sheet.armour_class !== null && `AC ${sheet.armour_class}`,
    ...ofKind("combat").map((rule) => `${rule.number_name || rule.name} ${numberOf(sheet, rule)}`),
    saves.length > 0 && `Saves ${saves.map((rule) => numberOf(sheet, rule)).join(" ")}`,
  ].filter(Boolean);
  return parts.length > 0 && h("p.detail", parts.join(" · "));
}

/** @param {Table} table @param {Character} sheet @param {() => void} [onRolled] */
export function ownRolls(table, sheet, onRolled) {
  /** @param {Settings["rules"][number]} rule */
  async function roll({ id, name }) {
    const check = { rule: "defined", id };
    await table.request("call_own", { character: sheet.id, check }, { label: `Roll ${name}` });
    onRolled?.();
  }
  /** @param {string} heading @param {(rule: Settings["rules"][number]) => boolean} belongs */
  function group(heading, belongs) {
    const buttons = table.settings.rules.flatMap((rule) => {
      const number = numberOf(sheet, rule);
      if (rule.target !== "sheet" || number === undefined || !belongs(rule)) return [];
      const blind = rule.secrecy === "blind" || rule.secrecy === "secret";
      const face = [
        h("small", rule.short || rule.name),
        " ",
        h("span", number, blind && icon("blind")),
      ];
      const words = `${rule.short || rule.name} ${number}: ${rule.name}${blind ? ", blind" : ""}`;
      return button(face, () => roll(rule), { key: rule.id, "aria-label": words, title: words });
    });
    return (
      buttons.length > 0 &&
      h(".own-rolls", { role: "group", "aria-label": heading }, h("small.byline", heading), buttons)
    );
  }
  return [
    group("Roll a save, for all to see", ({ kind }) => kind === "save"),
    // Morale and loyalty are the referee's to roll, unless the sheet has a number of its own.
    group(
      "Roll a skill; a shut eye is blind",
      (rule) =>
        rule.kind === "skill" ||
        (rule.kind !== "save" && (rule.default === null || `${rule.number}` in sheet.numbers)),
    ),
  ];
}
