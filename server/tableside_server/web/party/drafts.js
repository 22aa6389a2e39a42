// What a seat has typed in a dialog and not yet sent. A player must close a dialog to answer a
// call, and a phone may reload the page at any time.

/** @import { Table } from "../core/table.js" */
import { randomHex } from "../core/random.js";
import { tabStore } from "../core/stored.js";
import { storedAs } from "./choices.js";

/**
 * This tab's latest unsent draft of that name, or else `blank`. Drafts are a pile, since one can
 * come back from the outbox after the next was begun, and must not take its place for good.
 * @template {object} T
 * @param {Table} table @param {string} name @param {T} blank
 */
export function keptDraft(table, name, blank) {
  const key = storedAs(table, `${name} drafts`);
  const pile = () => tabStore().get(key, /** @type {{ id: string, value: T }[]} */ ([]));
  const untouched = JSON.stringify(blank);
  const latest = pile().at(-1);
  const id = latest?.id ?? randomHex();
  const value = { ...blank, ...latest?.value };

  const others = () => pile().filter((each) => each.id !== id);
  const forget = () => tabStore().set(key, others());
  function keep() {
    if (JSON.stringify(value) === untouched) forget();
    else tabStore().set(key, [...others(), { id, value }]);
  }
  return { value, keep, forget };
}
