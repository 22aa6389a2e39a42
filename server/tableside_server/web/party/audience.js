// Who gets what this seat sends. One choice serves the chat line and the dice tray, and lasts.

/**
 * @import { Visibility } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { tabStore } from "../core/stored.js";
import { VISIBILITIES } from "../core/words.js";
import { choose, chosen, storedAs } from "./choices.js";

/** @typedef {Visibility | `seat ${string}`} Audience A visibility, or one player's seat. */

/** @type {[RegExp, Visibility][]} As the server reads them. */
const PRIVATE_COMMANDS = [
  [/^\/(?:(?:gr|gmr|gmroll)(?![a-z])|w(?:hisper)?\s+["[]?(?:gm|dm|referee)\b)/i, "referee"],
  [/^\/(?:br|broll|blindroll)(?![a-z])/i, "blind"],
  [/^\/selfroll(?![a-z])/i, "self"],
];
/** @type {Record<string, Visibility | undefined>} */
const SR_BY_DIALECT = { roll20: "blind", foundry: "self" };
/** Names that would make a whisper to one player read as another audience. */
const LIKE_AN_AUDIENCE = /^(?:the )?(?:all|everyone|everybody|party|table|me|gm|dm|referees?)$/i;

/** @param {Table} table @returns {Audience} */
export const pickedAudience = (table) => chosen(table, "audience") ?? "public";

/** @param {Table} table @param {Audience} audience */
export const pickAudience = (table, audience) => choose(table, "audience", audience);

/** Where the tab keeps what is typed in the chat line. @param {Table} table */
export const chatDraftName = (table) => storedAs(table, "chat");

/**
 * Whether the chat line holds words that a change of audience would send astray.
 * @param {Table} table
 */
export const hasPrivateWords = (table) =>
  pickedAudience(table) !== "public" && tabStore().get(chatDraftName(table), "").trim() !== "";

/** @param {Audience} audience */
export const seatOf = (audience) => (audience.startsWith("seat ") ? audience.slice(5) : undefined);

/**
 * The private audience that a line names for itself. It wins over the picked one.
 * @param {string} line @param {string} dialect
 * @returns {Visibility | undefined}
 */
export function typedAudience(line, dialect) {
  const text = line.replace(/^[\s\p{Cf}]+/u, "");
  // `/w gm /br 1d6` is blind, and `/r [[/br 1d6]]` too.
  const [, inner] = text.match(/^(?:\/w\w*\s+\S+\s+(?=\/)|(?:\/\w+\s*)?\[\[\s*(?=\/))(.*)/is) ?? [];
  const sr = /^\/sr(?![a-z])/i.test(text) ? SR_BY_DIALECT[dialect] : undefined;
  const own = sr ?? PRIVATE_COMMANDS.find(([command]) => command.test(text))?.[1];
  return (inner && typedAudience(inner, dialect)) || own;
}

/** The fields of `say` that carry an audience. @param {Audience} audience */
export function audienceFields(audience) {
  const to = seatOf(audience);
  if (to) return { to };
  return audience === "public" ? {} : { visibility: audience };
}

/** @param {Table} table @param {Audience} audience */
export function audienceName(table, audience) {
  const seat = seatOf(audience);
  if (seat) {
    const name = table.nameOfSeat(seat) || "someone who left";
    return LIKE_AN_AUDIENCE.test(name) ? `To player “${name}”` : `To ${name}`;
  }
  if (table.role === "referee" && audience !== "public") return "Secret";
  return VISIBILITIES[/** @type {Visibility} */ (audience)];
}

/**
 * What can be picked, with or without the other players. The picked audience is always there, even
 * someone who has left: a whisper to them must be refused, not said aloud.
 * @param {Table} table @param {{ seats: boolean }} options
 * @returns {[Audience, string][]}
 */
export function audienceOptions(table, { seats }) {
  const others = seats ? table.players.filter(({ id }) => id !== table.seat) : [];
  const audiences = /** @type {Audience[]} */ ([
    ...(table.role === "referee" ? ["public", "referee"] : Object.keys(VISIBILITIES)),
    ...others.map(({ id }) => `seat ${id}`),
    pickedAudience(table),
  ]);
  return [...new Set(audiences)].map((each) => [each, audienceName(table, each)]);
}
