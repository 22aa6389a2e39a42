// The referee's clock. Whatever burns, runs out or falls due, no button moves.

/**
 * @import { ClockChanged, Light, Timer } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */
import { clockTurn, countdown } from "../../ui/clock.js";
import { button, field, iconButton, numberInput, textInput } from "../../ui/controls.js";
import { confirmThen, dialogForm, openDialog, openMenu } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @type {Record<ClockChanged["change"], string>} */
const UNDONE = {
  turn: "the turn",
  rest: "the rest",
  reset: "the reset",
  kindled: "the new light",
  doused: "putting out the light",
  handed: "handing over the light",
  timer_set: "the new timer",
  timer_stopped: "stopping the timer",
  undone: "",
};

/** @param {Table} table */
export function clockPanel(table) {
  const { lights, timers, rest_due, undoable } = table.clock;
  const reset = () =>
    confirmThen("Reset the clock", "It goes back to turn 0, with no lights or timers.", () =>
      table.send("reset_clock"),
    );
  const undo = undoable ? `Undo ${UNDONE[undoable]}` : "Undo";
  return h(
    "section.referee-clock.stack.tight",
    { "aria-label": "The clock" },
    h(
      ".row",
      h(".grow", clockTurn(table)),
      button("Reset", reset, { class: "small quiet" }),
      button(icon("undo"), () => table.send("undo_clock", { change: undoable }, { label: undo }), {
        class: "quiet icon-only once",
        disabled: !undoable,
        "aria-label": undo,
        title: undo,
      }),
    ),
    h(
      ".row",
      button("Next turn", () => table.send("advance_turn"), { class: "grow once" }),
      button(
        rest_due ? "Rest due" : "Rest",
        () => table.send("advance_turn", { rest: true }, { label: "Rest" }),
        { class: `rest once ${rest_due ? "primary" : ""}` },
      ),
    ),
    h(
      ".row.wrap",
      table.settings.lights.map(({ name }) =>
        button([icon("flame"), name], () => kindle(table, name), {
          key: name,
          class: "kindle once",
          "aria-label": `Light a ${name}`,
        }),
      ),
      button(icon("hourglass"), () => openTimer(table), {
        class: "icon-only",
        "aria-label": "Set a timer",
        title: "Set a timer",
      }),
    ),
    h(
      "ul.countdowns",
      { tabindex: 0, "aria-label": "Lights and timers" },
      lights.map((light) => lightLine(table, light)),
      timers.map((timer) => timerLine(table, timer)),
      !lights.length && h("li.detail", { key: "dark" }, "No light is burning."),
    ),
  );
}

/** @param {Table} table @param {string} source */
const kindle = (table, source) => table.send("kindle", { source }, { label: `Light a ${source}` });

/** @param {Table} table @param {Light} light */
function lightLine(table, light) {
  const hand = (/** @type {string | null} */ bearer) => () =>
    table.send("hand_light", { light: light.id, bearer }, { label: `Hand over the ${light.name}` });
  const pickBearer = () =>
    openMenu(`Who carries the ${light.name}?`, [
      ...table.party.map(
        (sheet) =>
          /** @type {[string, () => unknown]} */ ([table.nameOfSheet(sheet), hand(sheet.id)]),
      ),
      ["No one", hand(null)],
    ]);
  return h(
    "li.row",
    { key: light.id },
    button(countdown(table, light), pickBearer, { class: "quiet grow", title: "Who carries it?" }),
    iconButton("close", `Put out ${light.name}`, () => table.send("douse", { light: light.id })),
  );
}

/** @param {Table} table @param {Timer} timer */
function timerLine(table, timer) {
  const label = `Stop ${timer.name}`;
  return h(
    "li.row",
    { key: timer.id },
    h(".grow", countdown(table, timer)),
    iconButton("close", label, () => table.send("stop_timer", { timer: timer.id }, { label })),
  );
}

/** @param {Table} table */
function openTimer(table) {
  const draft = { name: "", turns: 6 };
  openDialog(
    "Set a timer",
    (dialog) =>
      dialogForm(
        dialog,
        { verb: "Start it for everyone", submit: () => table.send("set_timer", draft) },
        h(
          ".row.top",
          h(
            ".grow",
            field(
              "Name",
              textInput(draft, "name", {
                required: true,
                maxlength: 60,
                autofocus: true,
                placeholder: "Bless",
              }),
            ),
          ),
          field("Turns", numberInput(draft, "turns", { required: true, min: 1, max: 1000 })),
        ),
      ),
    { unsaved: () => draft.name.trim() !== "" },
  );
}
