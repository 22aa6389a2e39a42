// Who rolls, on what, and with what odds. One tap on a number picks a character and what they roll.

/**
 * @import { Chances, Character, Check, Replies } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Latest } from "../../ui/latest.js"
 * @import { Draft } from "./draft.js"
 */
import { ABILITIES, ABILITY_NAMES, percent, termsInWords } from "../../core/words.js";
import { openImport } from "../../party/party-files.js";
import { byline } from "../../party/sheet-card.js";
import { openNewCharacter } from "../../party/sheet-form.js";
import {
  abilityOf,
  checkOf,
  definitionOf,
  formOf,
  numberOf,
  rulesOn,
  shelfOf,
} from "../../rules/forms.js";
import { button, checkbox } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openLinks } from "../admin/links.js";
import { adjusters } from "./adjusters.js";

import { groupRows } from "./group-rows.js";

const MOST_COLUMNS = 9;

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} name
 * @property {boolean} chosen
 * @property {Partial<Check> | undefined} picks What a tap sets, if the rule uses these columns.
 * @property {Partial<Check>} [unpicks] What a second tap on the heading sets.
 * @property {(sheet: Character) => number | string | undefined} numberFor
 */

/**
 * The six abilities or, for one of the table's own rules, the rules on its shelf.
 * @param {Table} table @param {Check} check @returns {Column[]}
 */
function columnsFor({ settings }, check) {
  const defined = definitionOf(check, settings);
  if (defined) {
    return rulesOn(shelfOf(defined), settings).map((rule) => ({
      heading: rule.short || rule.name,
      name: rule.name,
      chosen: rule === defined,
      picks: checkOf(rule),
      numberFor: (sheet) => (rule.number ? numberOf(sheet, rule) : "•"),
    }));
  }
  const { fields } = formOf(check, settings);
  const optional = fields.includes("optional ability");
  return ABILITIES.map((ability) => ({
    heading: ability.toUpperCase(),
    name: ABILITY_NAMES[ability],
    chosen: ability === abilityOf(check, settings),
    picks: optional || fields.includes("ability") ? { ability } : undefined,
    unpicks: optional ? { ability: null } : undefined,
    numberFor: (sheet) => sheet.scores[ability],
  }));
}

/**
 * Each line is a grid of its own, so their tracks follow the headings' lengths, not their content.
 * @param {Column[]} columns
 */
function tracksFor(columns) {
  const widths = columns.map(({ heading }) => Math.min(Math.max(heading.length, 5), 8) + 1);
  return widths.map((width) => `minmax(0, ${width}fr)`).join(" ");
}

/**
 * The columns that fit, and the rest. Those share the last column, which shows the chosen one.
 * @param {Column[]} all @returns {[Column[], Column[]]}
 */
function split(all) {
  if (all.length <= MOST_COLUMNS) return [all, []];
  const rest = all.slice(MOST_COLUMNS - 1);
  const last = rest.filter(({ chosen }) => chosen);
  return [[...all.slice(0, MOST_COLUMNS - 1), ...last, ...rest].slice(0, MOST_COLUMNS), rest];
}

/** @param {Table} table @param {Draft} draft @param {Latest<Replies["odds"]>} odds */
export function roster(table, draft, odds) {
  const npcs = [...table.characters.values()].filter(({ npc, retired }) => npc && !retired);
  const sheets = [...table.party, ...npcs];
  if (!sheets.length) return emptyRoster(table);

  const { rollers, state } = draft;
  const [columns, rest] = split(columnsFor(table, state.check));

  /** @param {Column} column */
  const heading = ({ heading, name, chosen, picks, unpicks }) =>
    button(h("span", heading), () => draft.set((chosen && unpicks) || picks || {}), {
      class: "column-heading",
      title: name,
      "aria-pressed": chosen,
      disabled: !picks,
    });

  /** @param {Column} column */
  const chip = ({ name, chosen, picks = {} }) =>
    button(name, () => draft.set(picks), { class: "small chip", "aria-pressed": chosen });

  /** @param {Character} sheet @param {Column} column */
  function cell(sheet, { name, chosen, picks, numberFor }) {
    const value = numberFor(sheet);
    function pickBoth() {
      draft.pick([sheet.id]);
      if (picks) draft.set(picks);
    }
    // The ticks and the headings do the same by keyboard, in far fewer stops.
    return button(value ?? "–", pickBoth, {
      class: `score quiet ${chosen && value !== undefined ? "in-use" : ""}`,
      "aria-label": `${table.nameOfSheet(sheet)} alone, ${name} ${value ?? "unknown"}`,
      tabindex: -1,
      disabled: value === undefined,
    });
  }

  /** @param {Character} sheet */
  function line(sheet) {
    const rolls = rollers.includes(sheet);
    const isOwn = (/** @type {{ character: string }} */ { character }) => character === sheet.id;
    const chances = odds.answer?.odds.find(isOwn);
    const lacking = odds.current?.lacking.find(isOwn);
    const away = table.roster.sitting_out.includes(sheet.id);
    const about = away ? h("small.byline", "Sits out") : byline(table, sheet);
    return h(
      "li.roster-line",
      { key: sheet.id, class: `${rolls ? "picked" : ""} ${away ? "away" : ""}` },
      checkbox([h("bdi.name", table.nameOfSheet(sheet)), " ", about], rolls, (ticked) =>
        draft.tick(sheet, ticked),
      ),
      h(
        ".columns",
        columns.map((column) => cell(sheet, column)),
      ),
      h(
        ".chances",
        { "aria-busy": odds.stale },
        rolls && !odds.overdue && chances && chanceOf(chances),
        rolls && lacking && h("small", { title: lacking.reason }, "cannot roll"),
      ),
      h(".adjust", rolls && adjusters(table, draft, sheet, chances)),
    );
  }

  const party = table.attending;
  const everyone = party.length > 0 && party.every((sheet) => rollers.includes(sheet));
  const { adjustments } = formOf(state.check, table.settings);
  return h(
    ".call-roster",
    {
      role: "group",
      "aria-label": "Who rolls",
      class:
        state.check.rule === "defined"
          ? "of-rules"
          : adjustments.includes("knacks") && "with-knacks",
      vars: { tracks: tracksFor(columns), columns: columns.length },
    },
    h(
      ".roster-line.roster-head",
      checkbox("Whole party", everyone, (ticked) => draft.pick(ticked ? undefined : [])),
      h(".columns", columns.map(heading)),
      h(".chances.field-name", "Odds"),
    ),
    h("ul", sheets.map(line)),
    rest.length > 0 && h(".row.wrap.more-columns", rest.map(chip)),
    groupRows(table, draft, sheets, odds),
  );
}

/** @param {Chances} chances */
function chanceOf({ terms, odds }) {
  const certain = { 0: "cannot pass", 1: "cannot fail" }[odds];
  return h(
    "span",
    { title: termsInWords(terms) },
    h("b", percent(odds)),
    h("small", certain ?? odds),
  );
}

/** @param {Table} table */
function emptyRoster(table) {
  return h(
    ".no-party",
    h("p.empty", "No one has a character yet. Players make their own, or you can add one to try."),
    h(
      ".row.wrap",
      button("Invite the players", () => openLinks(table)),
      button("Add a character", () => openNewCharacter(table)),
      button("Import a party", () => openImport(table)),
    ),
  );
}
