// What a sheet's editor sends: only what was changed, so that another device's edits stand.

/**
 * @import { Character } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { differing } from "../core/differing.js";
import { Refusal } from "../core/refusal.js";
import { ABILITIES, ABILITY_NAMES } from "../core/words.js";

/**
 * The fields of an `edit_character`.
 * @param {Character} before @param {Character} draft
 * @returns {Record<string, unknown>}
 */
export function editsTo(before, draft) {
  const cleared = ABILITIES.find((each) => before.scores[each] && !draft.scores[each]);
  if (cleared) {
    throw new Refusal("invalid", `${ABILITY_NAMES[cleared]} needs a score.`, `scores.${cleared}`);
  }
  const { scores, numbers, rolls, weapons, ...plain } = draft;
  const typed = Object.entries(numbers).filter(([id, n]) => n !== null || id in before.numbers);
  const parts = {
    scores: differing(before.scores, filled(scores)),
    numbers: differing(before.numbers, Object.fromEntries(typed)),
    ...listEdits("rolls", before.rolls, rolls),
    ...listEdits("weapons", before.weapons, weapons),
  };
  const changed = Object.entries(parts).filter(([, part]) => Object.keys(part).length);
  return { ...differing(before, plain), ...Object.fromEntries(changed) };
}

/**
 * The editor does not list private rolls, so a new roll could replace one unseen.
 * @param {Table} table @param {Character} before @param {Character} draft
 */
export function requireNoPrivateTwin({ seat_rolls }, before, draft) {
  const known = new Set(before.rolls.map(({ name }) => name));
  const taken = seat_rolls
    .filter(({ character }) => character === before.id)
    .map(({ name }) => name);
  const place = draft.rolls.findIndex(
    ({ name }) => !known.has(name) && taken.includes(name.trim()),
  );
  if (place < 0) return;
  const cause =
    "You have a private roll of that name. Pick another, or replace it in the dice tray.";
  throw new Refusal("invalid", cause, `rolls[${place}].name`);
}

/** Without the boxes that were left empty. @param {object} boxes */
export function filled(boxes) {
  return Object.fromEntries(Object.entries(boxes).filter(([, value]) => value !== null));
}

/**
 * @template {{ name: string }} T
 * @param {"rolls" | "weapons"} list @param {T[]} before @param {T[]} after
 */
function listEdits(list, before, after) {
  const known = new Set(before.map((each) => JSON.stringify(each)));
  const saved = after.filter((each) => !known.has(JSON.stringify(each)));
  const names = after.map(({ name }) => name);
  const twice = saved.find(({ name }) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) {
    const field = `${list}[${after.lastIndexOf(twice)}].name`;
    throw new Refusal("invalid", `“${twice.name}” is there twice.`, field);
  }
  return {
    [`save_${list}`]: saved,
    [`drop_${list}`]: before.map(({ name }) => name).filter((name) => !names.includes(name)),
  };
}
