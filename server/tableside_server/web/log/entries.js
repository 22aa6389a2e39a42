/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Log } from "../core/log.js"
 * @import { EventOf, FreeRoll, TableEvent } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Entry } from "./grouping.js"
 */
import { ABILITIES, counted, listed, timeOfDay } from "../core/words.js";
import { roundCard } from "../fight/blows.js";
import { diceRow } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { callCard } from "./call-card.js";
import { chatLine } from "./chat-line.js";
import { freeRoll } from "./free-roll.js";
import { isCard } from "./grouping.js";

const DATE = new Intl.DateTimeFormat([], { dateStyle: "medium" });
const STAMP_EVERY_MS = 10 * 60_000;

/**
 * The buttons that a page adds to entries.
 * @typedef {object} Actions
 * @property {(call: Call) => Child} [call]
 * @property {(call: Call) => Child} [callFoot]
 * @property {(call: Call, roller: Roller) => Child} [roller]
 * @property {(roll: FreeRoll) => Child} [secretRoll]
 */

/**
 * Entries as list items, with the time now and then.
 * @param {Table} table @param {Log} log @param {Entry[]} entries @param {Actions} [actions]
 */
export function logEntries(table, log, entries, actions) {
  let stamped = -Infinity;
  return entries.map((entry) => {
    const { key, events } = entry;
    const event = /** @type {TableEvent} */ (events[0]);
    const stamp = event.at - stamped >= STAMP_EVERY_MS;
    if (stamp) stamped = event.at;
    const draw = (/** @type {TableEvent} */ each) => body(table, log, each, actions);
    return h(
      "li.entry",
      { key, "data-key": key, class: `entry-${event.kind}` },
      stamp && h("time", when(event.at)),
      events.length > 1 ? foldedRun(table, entry, draw) : draw(event),
    );
  });
}

/** The time, with the date unless it is today's. @param {number} at */
function when(at) {
  const date = DATE.format(at);
  return date === DATE.format(Date.now()) ? timeOfDay(at) : `${date}, ${timeOfDay(at)}`;
}

/** @param {Table} table @param {Entry} run @param {(event: TableEvent) => Child} draw */
function foldedRun(table, { events, fold }, draw) {
  const turns = events.filter(({ kind }) => kind === "clock_changed");
  const sheets = events.flatMap((each) => ("sheet" in each ? each.sheet : []));
  // By id, or a character who was renamed would be listed as two.
  const whose = [...new Map(sheets.map((each) => [each.id, table.nameOfSheet(each)])).values()];
  const summary =
    fold === "turns"
      ? [turns.at(-1)?.words, " ", h("small", `After ${counted(turns.length - 1, "quiet turn")}`)]
      : fold === "newcomers"
        ? `${events.length} characters added${whose.length > 8 ? "" : `: ${listed(whose)}`}`
        : `${events.length} changes to ${whose.length > 3 ? `${whose.length} sheets` : listed(whose)}`;
  return h(
    "details.folded",
    h("summary.remark", summary),
    events.map((event) => h("div", { key: event.cursor }, draw(event))),
  );
}

/** @param {Table} table @param {Log} log @param {TableEvent} event @param {Actions} [actions] */
function body(table, log, event, actions) {
  if (isCard(event)) {
    const call = fullest(table.log.calls.get(event.call), log.calls.get(event.call));
    return call && callCard(table, call, actions);
  }
  switch (event.kind) {
    case "dice_rolled": {
      const revealed = table.log.revealedRolls.get(event.roll) ?? log.revealedRolls.get(event.roll);
      const roll = revealed?.kind === "dice_revealed" ? { ...event, ...revealed } : event;
      return freeRoll(table, roll, actions);
    }
    case "dice_revealed":
      return freeRoll(table, event, actions);
    case "round_began":
      return roundCard(event.initiative, table.isFresh(event));
    case "said":
      return chatLine(table, event);
    case "noted":
      return h("p.private-note", icon("secret"), event.text);
    case "character_added":
      return [h("p.remark", event.words), event.dice && rolledScores(event)];
    default:
      return h("p.remark", event.words);
  }
}

/**
 * A search finds only some of a call's events, and the live log may know the rest.
 * @param {Call | undefined} live @param {Call | undefined} found
 */
function fullest(live, found) {
  return live?.rule || !found ? live : found;
}

/** @param {EventOf<"character_added">} event */
function rolledScores({ sheet, dice }) {
  const scores = h(
    ".rolled-scores",
    ABILITIES.map((ability) =>
      h(
        "span",
        h("small", ability.toUpperCase()),
        diceRow((dice?.[ability] ?? []).map((face) => ({ sides: 6, face }))),
        h("b", sheet.scores[ability]),
      ),
    ),
  );
  return h("details.explained.detail", h("summary", "The dice"), scores);
}
