// Free dice in the log: a roll's own card, and the pieces that a chat line shares with it.
/**
 * @import { EventOf, TableRolled, Throw } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Actions } from "./entries.js"
 */
import { outcomeFrom } from "../core/calls.js";
import { VISIBILITIES } from "../core/words.js";
import { diceIn, outcomeMark, thrownDice } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { drawsMade, meetingCard } from "./meeting.js";

/**
 * Free dice or a table roll.
 * @param {Table} table @param {EventOf<"dice_rolled" | "dice_revealed">} roll
 * @param {Actions} [actions]
 */
export function freeRoll(table, roll, actions) {
  const thrown = roll.throw;
  const revealed = roll.kind === "dice_revealed";
  const secret = !revealed && roll.visibility !== "public";
  const audience =
    roll.visibility === "referee" && roll.seat === "referee"
      ? "Secret"
      : VISIBILITIES[roll.visibility];
  const tableRoll = "draws" in roll ? /** @type {TableRolled} */ (roll) : null;
  // What a table's roll led to stays with the referees, even if its result is public.
  const withheld = secret || Boolean(tableRoll?.draws.length || tableRoll?.meeting);
  return h(
    ".free-roll",
    { class: withheld && "is-private" },
    h(
      ".call-head",
      h("span.call-label", h("bdi.name", table.nameOf(roll)), roll.label && ` · ${roll.label}`),
      revealed && h("span.tag", icon("open"), "Revealed"),
      secret && [h("span.tag", icon("secret"), audience), actions?.secretRoll?.(roll)],
    ),
    thrown
      ? [result(thrown, roll.band, table.isFresh(roll)), explained(thrown)]
      : "expression" in roll &&
          h("p.detail", h("code", roll.expression), " Only the referee sees the result."),
    tableRoll && ledTo(table, tableRoll, Boolean(actions)),
  );
}

/** @param {Table} table @param {TableRolled} roll @param {boolean} inPlay False in a recap. */
const ledTo = (table, roll, inPlay) => [
  drawsMade(roll.draws),
  meetingCard(table, roll, { inPlay }),
];

/** @param {Throw} thrown @param {string | null | undefined} band @param {boolean} landing */
function result(thrown, band, landing) {
  const outcome = outcomeFrom(thrown.success);
  if (!diceIn(thrown).length && !band) {
    return h("p.remark", `No dice were rolled: this is simply ${outcome ?? thrown.total}.`);
  }
  return h(
    ".roller-main",
    thrownDice(thrown, landing),
    // The total of a test is only 1 or 0.
    !outcome && h("b.total", thrown.total),
    band
      ? h("b.band", { class: outcome === "failure" && "missed" }, band)
      : outcome && outcomeMark(outcome),
  );
}

/**
 * The notation, whose meaning waits behind a tap. Its warnings do not wait.
 * @param {Throw} thrown @param {Child} [beside]
 */
export function explained({ expression, meaning, warnings }, beside) {
  return [
    h("details.explained.detail", h("summary", h("code", expression), beside), h("p", meaning)),
    warnings.map((warning) => h("p.detail.warning", warning)),
  ];
}
