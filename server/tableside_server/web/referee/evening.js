// Beginning and ending an evening.

/** @import { Table } from "../core/table.js" */
import { counted, listed } from "../core/words.js";
import { checkbox, field, textInput } from "../ui/controls.js";
import { confirmThen, dialogForm, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { openRecap } from "./recap.js";

/** @param {Table} table */
export function openNewEvening(table) {
  const draft = { name: "", cancel: true };
  const today = new Date().toLocaleDateString([], {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  const submit = () =>
    table.send("start_evening", {
      name: draft.name.trim() || today,
      // A co-referee may begin one first, while this dialog is open or the command waits.
      unless_running: true,
      ...leftovers(table, draft),
    });
  openDialog(
    "Start an evening",
    (dialog) =>
      dialogForm(
        dialog,
        { verb: "Start", submit, disabled: Boolean(table.evening) },
        field(
          "Name",
          textInput(draft, "name", { maxlength: 200, autofocus: true, placeholder: today }),
          "An evening groups the log, and the statistics start afresh.",
        ),
        table.evening
          ? h("p", `“${table.evening.name}” has already begun.`)
          : askAboutCalls(table, draft),
      ),
    { source: table },
  );
}

/** @param {Table} table */
export function endEvening(table) {
  const draft = { cancel: true };
  const meant = table.evening;
  // A co-referee may end it first, and begin another.
  const outdated = () => table.evening?.id !== meant?.id && `“${meant?.name}” has already ended.`;
  async function submit() {
    await table.send("end_evening", { evening: meant?.id, ...leftovers(table, draft) });
    openRecap(table);
  }
  confirmThen(
    "End the evening",
    "You then get its recap, and can pick which secrets to reveal.",
    submit,
    { source: table, outdated, fields: () => askAboutCalls(table, draft) },
  );
}

/** @param {Table} table @param {{ cancel: boolean }} draft */
function askAboutCalls(table, draft) {
  const calls = table.openCalls;
  if (!calls.length) return undefined;
  const rolls = calls.flatMap(({ waiting }) => waiting).length;
  const labels = listed(calls.map(({ label }) => `“${label}”`));
  return checkbox(`Stop waiting for ${counted(rolls, "roll")}: ${labels}`, draft.cancel, (cancel) =>
    Object.assign(draft, { cancel }),
  );
}

/** @param {Table} table @param {{ cancel: boolean }} draft */
const leftovers = (table, { cancel }) => ({ cancel_calls: cancel && table.openCalls.length > 0 });
