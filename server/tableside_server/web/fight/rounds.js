/** @import { Table } from "../core/table.js" */

/**
 * The round that it will be once this page's waiting commands are sent, or 0 before the first.
 * @param {Table} table
 */
export function roundOnceSent({ initiative, outbox }) {
  let round = initiative?.round ?? 0;
  for (const { command, state } of outbox.entries) {
    if (state !== "queued" && state !== "sending") continue;
    // Not one more: its event may have come already, and only its reply been lost.
    if (command.type === "next_round") round = Math.max(round, command.fields.round);
    if (command.type === "end_encounter") round = 0;
  }
  return round;
}
