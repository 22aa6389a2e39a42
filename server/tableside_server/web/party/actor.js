// Which of their characters someone is speaking and rolling as. One choice serves the page, and lasts.

/**
 * @import { Character } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { select } from "../ui/controls.js";
import { choose, chosen } from "./choices.js";

/**
 * Until they choose, players act as their first character, and referees as themselves.
 * @param {Table} table
 */
export function actingAs(table) {
  const { ownCharacters, role } = table;
  const usual = role === "player" ? ownCharacters[0] : undefined;
  return ownCharacters.find(({ id }) => id === chosen(table, "actor")) ?? usual;
}

/** @param {Table} table @param {string} id A character's, or empty for a referee's own voice. */
export const pickActor = (table, id) => choose(table, "actor", id);

/**
 * Make the present speaker the chosen one, so that no character who is handed over, or back, takes
 * the words being typed.
 * @param {Table} table
 */
export function holdActor(table) {
  const id = actingAs(table)?.id ?? "";
  if (id !== (chosen(table, "actor") ?? "")) pickActor(table, id);
}

/**
 * Words meant for one character must not pass to another unnoticed.
 * @param {Table} table @param {Character | undefined} meant
 * @returns {string} Empty while that character is still theirs.
 */
export function handoverWarning(table, meant) {
  if (!meant || table.ownCharacters.some(({ id }) => id === meant.id)) return "";
  const now = actingAs(table)?.name ?? table.nameOfSeat(table.seat);
  return `You no longer play ${meant.name}. What you have typed will go as ${now}.`;
}

/** A select, where there is a choice to make. @param {Table} table */
export function actorPicker(table) {
  /** @type {[string, string][]} */
  const options = table.ownCharacters.map((sheet) => [sheet.id, `As ${table.nameOfSheet(sheet)}`]);
  if (table.role === "referee") options.unshift(["", "As referee"]);
  const pick = (/** @type {string} */ id) => pickActor(table, id);
  const props = { "aria-label": "Act as", key: "actor" };
  return options.length > 1 && select(options, actingAs(table)?.id ?? "", pick, props);
}
