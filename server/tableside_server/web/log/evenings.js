/**
 * @import { Evening } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { eveningInWords, numbered } from "../core/words.js";
import { select } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";

/**
 * A view of a select over the table's evenings, which it fetches.
 * @param {Table} table @param {string} none What it means to choose no evening.
 * @param {() => void} redraw
 * @param {[string, string][]} [others] More choices, listed before the evenings.
 */
export function eveningPicker(table, none, redraw, others = []) {
  /** @type {(Evening & { started: number })[]} */
  let evenings = [];
  attempt(async () => {
    evenings = (await table.request("evenings")).evenings;
    redraw();
  });
  return (/** @type {string} */ chosen, /** @type {(id: string) => void} */ choose) => {
    const named = evenings.map((evening) => ({ id: evening.id, name: eveningInWords(evening) }));
    /** @type {[string, string][]} */
    const options = named.map((each) => [each.id, numbered(each, named)]);
    options.reverse();
    return (
      options.length > 0 &&
      select([["", none], ...others, ...options], chosen, choose, {
        "aria-label": "Evening",
        key: "evening",
      })
    );
  };
}
