// What a seat has typed in a dialog and not yet sent. A player must close a dialog to answer a
// call, and a phone may reload the page at any time.

/** @import { Table } from "../core/table.js" */
import { tabStore } from "../core/stored.js";
import { storedAs } from "./choices.js";

/**
 * This tab's unsent draft of that name, or else `blank`.
 * @template {object} T
 * @param {Table} table @param {string} name @param {T} blank
 */
export function keptDraft(table, name, blank) {
  const key = storedAs(table, name);
  const value = { ...blank, ...tabStore().get(key, blank) };
  return { value, keep: () => tabStore().set(key, value), forget: () => tabStore().delete(key) };
}
