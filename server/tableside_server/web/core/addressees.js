// The server looks up `/w NAME` when the line arrives. By then the name, or the character, may be
// someone else's, so the line carries the seats that it could mean when it was typed.

/** @import { TableState } from "./state.js" */

const WHISPER = /[/／] ?w(?:hisper)?(?!\p{L})[\s"[]*([^\s,:"\]]*)/giu;

/**
 * Wider than the server's reading, which still decides among them.
 * @param {TableState} table @param {string} text
 * @returns {string[] | undefined} Undefined without a `/w`.
 */
export function addresseesOf({ seats, characters }, text) {
  const starts = [...text.matchAll(WHISPER)].map(([, start = ""]) => start.toUpperCase());
  if (!starts.length) return undefined;
  const isNamed = (/** @type {{ name: string }} */ { name }) =>
    starts.some((start) =>
      name
        .replace(/^["[]+/, "")
        .toUpperCase()
        .startsWith(start),
    );
  const players = [...characters.values()].filter(isNamed).map(({ seat }) => seat);
  return [...seats.values()]
    .filter((seat) => isNamed(seat) || players.includes(seat.id))
    .map(({ id }) => id);
}
