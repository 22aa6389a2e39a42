// Under the roster: ways to pick several characters at once, and what their rolls come to together.

/**
 * @import { Character, Replies } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Latest } from "../../ui/latest.js"
 * @import { Draft } from "./draft.js"
 */
import { counted, listed, percent } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { notify } from "../../ui/notices.js";
import { verdictPicker } from "./fields.js";
import { rollers } from "./form-state.js";
import { openGroups } from "./groups.js";

/**
 * @param {Table} table @param {Draft} draft @param {Character[]} sheets
 * @param {Latest<Replies["odds"]>} odds
 */
export function groupRows(table, draft, sheets, odds) {
  const { verdict } = draft.state;
  return [
    h(
      ".group-row",
      h(".row.wrap.grow", selections(table, draft)),
      h(".row.group-odds", { "aria-busy": odds.stale }, verdict && groupOdds(odds.current)),
      verdictPicker(verdict, (picked) => draft.setVerdict(picked)),
    ),
    verdict === "contest" && sidePicker(table, draft, sheets),
  ];
}

/** @param {Table} table @param {Draft} draft */
function selections(table, draft) {
  /** @param {string[]} picked */
  const members = (picked) =>
    rollers({ picked }, table).filter(({ id }) => !table.roster.sitting_out.includes(id));
  /** @param {string} key @param {string} name @param {Character[]} sheets */
  function chip(key, name, sheets) {
    const chosen = draft.rollers;
    const pressed =
      sheets.length === chosen.length && sheets.every((each) => chosen.includes(each));
    // Not disabled, since a phone has no tooltip to say why.
    function pick() {
      if (sheets.length) draft.pick(sheets.map(({ id }) => id));
      else notify(`Everyone in ${name} sits out, is retired or is gone.`, "alert");
    }
    return button(h("bdi", name), pick, {
      key,
      class: "small chip",
      title: listed(sheets.map((sheet) => table.nameOfSheet(sheet))),
      "aria-pressed": pressed && Boolean(draft.state.picked),
    });
  }
  const last = members(draft.state.last);
  const names = last.map((sheet) => table.nameOfSheet(sheet)).join(", ");
  return [
    button("Groups…", () => openGroups(table, draft.rollers), {
      class: "small quiet",
      title: "Name a group, or let a character sit out",
    }),
    table.roster.groups.map(({ name, characters }) =>
      chip(`group ${name}`, name, members(characters)),
    ),
    last.length > 0 &&
      chip("last", `Last: ${last.length > 2 ? counted(last.length, "character") : names}`, last),
  ];
}

/** @param {Replies["odds"]} [answer] */
function groupOdds(answer) {
  if (!answer?.group) return undefined;
  const { group, tie } = answer;
  return h(
    "span",
    { role: "status", title: tie ? `To win: ${group}. To tie: ${tie}.` : `Exactly ${group}` },
    h("b", percent(group)),
    h("small", tie ? ` to win, ${percent(tie)} to tie` : " together"),
  );
}

/** @param {Table} table @param {Draft} draft @param {Character[]} sheets */
function sidePicker(table, draft, sheets) {
  const { opponents } = draft.state;
  const ours = draft.rollers.filter(({ id }) => !opponents.includes(id));
  const [first] = ours;
  const side = first && ours.length === 1 ? table.nameOfSheet(first) : "Those ticked";
  return h(
    ".row.wrap.sides",
    { role: "group", "aria-label": "The other side" },
    h("span.field-name", `${side} against`),
    sheets.map((sheet) => {
      const opposes = opponents.includes(sheet.id);
      return button(h("bdi", table.nameOfSheet(sheet)), () => draft.oppose(sheet, !opposes), {
        key: sheet.id,
        class: "small chip",
        "aria-pressed": opposes,
      });
    }),
  );
}
