// What a seat chose on this page, kept over reloads. Another tab's choice never changes this one's:
// that could widen an audience under someone's fingers.

/** @import { Table } from "../core/table.js" */
import { tabStore } from "../core/stored.js";

/** @type {WeakMap<Table, Map<string, any>>} */
const remembered = new WeakMap();

/** @param {Table} table @param {string} name */
export const storedAs = ({ id, seat }, name) => `${name}.${id}.${seat}`;

/** @param {Table} table @param {string} name */
export function chosen(table, name) {
  const choices = remembered.get(table) ?? new Map();
  remembered.set(table, choices);
  if (!choices.has(name)) {
    // A new tab starts from the browser's last choice, and from then on keeps its own.
    const key = storedAs(table, name);
    const { value } = tabStore().get(key, table.client.store.get(key, { value: undefined }));
    choices.set(name, value);
    tabStore().set(key, { value });
  }
  return choices.get(name);
}

/** @param {Table} table @param {string} name @param {string} value */
export function choose(table, name, value) {
  chosen(table, name);
  remembered.get(table)?.set(name, value);
  for (const store of [tabStore(), table.client.store]) store.set(storedAs(table, name), { value });
  table.dispatchEvent(new Event("change"));
}
