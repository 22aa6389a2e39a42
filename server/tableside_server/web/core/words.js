/** @import { Ability, Modifier, Secrecy, Sheet, Terms, Verdict, Visibility } from "./protocol.js" */

/** @type {Record<Ability, string>} */
export const ABILITY_NAMES = {
  str: "Strength",
  int: "Intelligence",
  wis: "Wisdom",
  dex: "Dexterity",
  con: "Constitution",
  cha: "Charisma",
};
export const ABILITIES = /** @type {Ability[]} */ (Object.keys(ABILITY_NAMES));

/** @type {Record<Secrecy, { name: string, meaning: string }>} */
export const SECRECIES = {
  open: { name: "Open", meaning: "Everyone sees the difficulty, the odds and the dice." },
  hidden: {
    name: "Hidden",
    meaning: "Players see the outcome, not the difficulty. An outcome is a hint: Blind hides it.",
  },
  blind: { name: "Blind", meaning: "Players roll, and only the referee sees how it went." },
  secret: { name: "Secret", meaning: "Rolled at once. Players never learn that it happened." },
};

/** @type {Record<Verdict, string>} */
export const VERDICTS = {
  any: "One must pass",
  half: "Half must pass",
  all: "All must pass",
  contest: "Contest",
};

/** @type {Record<Visibility, string>} */
export const VISIBILITIES = {
  public: "Everyone",
  referee: "To referee",
  blind: "Blind",
  self: "Only me",
};

/** @param {string} text */
export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {Modifier} modifier It may be half typed. */
export const modifierInWords = ({ name, value }) => `${signed(value ?? 0)} ${name}`.trim();

/** @param {{ name: string, number: number | string }} foe */
export const foeInWords = ({ name, number }) => (number === 1 ? name : `${name} ×${number}`);

/** @param {Sheet} sheet */
export const calling = (sheet) => [...new Set([sheet.race, sheet.class])].join(" ").trim();

/** @param {number} at */
export const timeOfDay = (at) => TIME.format(at);
const TIME = new Intl.DateTimeFormat([], { hour: "numeric", minute: "2-digit" });

/**
 * A fraction such as "20/27" as a number. A group's odds can have more digits than a number holds.
 * @param {string | number} fraction
 */
export function decimal(fraction) {
  const [above = "", below = "1"] = String(fraction).split("/");
  const scaled = (/** @type {string} */ digits) => Number(`${digits}e-${below.length}`);
  return below.length > 300 ? scaled(above) / scaled(below) : Number(above) / Number(below);
}

/**
 * A chance as a percentage. Only a certainty shows as 0% or 100%.
 * @param {string | number} fraction
 */
export function percent(fraction) {
  const chance = decimal(fraction) * 100;
  // Exact fractions are in lowest terms, so one with a stroke is no certainty, however it rounds.
  const uncertain = String(fraction).includes("/") || (chance > 0 && chance < 100);
  if (uncertain && chance < 1) return chance < 0.1 ? "<0.1%" : `${chance.toFixed(1)}%`;
  if (uncertain && chance > 99) return chance > 99.9 ? ">99.9%" : `${chance.toFixed(1)}%`;
  // In floating point, an exact half such as 23/40 can fall just short.
  return `${Math.round(chance + 1e-9)}%`;
}

/** A sum of odds drifts as rolls are voided, and must not round another way. @param {number} sum */
export const toTenths = (sum) => (sum + 1e-9).toFixed(1);

/**
 * What a character must roll: "3d6 at or under 13 (+1 rope)".
 * @param {Terms} terms
 */
export function termsInWords({ dice, sides, explode, keep, base, modifiers, roll_high }) {
  const bonus = modifiers.reduce((sum, { value }) => sum + value, 0);
  const thrown = `${dice}d${sides}${explode ? " exploding" : ""}${keep ? ` (${keep} of two)` : ""}`;
  const goal = roll_high
    ? `${thrown}${bonus ? signed(bonus) : ""} to reach ${base}`
    : `${thrown} at or under ${base + bonus}`;
  return modifiers.length ? `${goal} (${modifiers.map(modifierInWords).join(", ")})` : goal;
}

/**
 * "Torchbearer (2)", where `peers` has several of that name.
 * @param {{ id: string | null, name: string }} one
 * @param {{ id: string, name: string }[]} peers
 */
export function numbered({ id, name }, peers) {
  const alike = peers.filter((peer) => peer.name === name);
  const place = alike.findIndex((peer) => peer.id === id);
  return alike.length > 1 && place >= 0 ? `${name} (${place + 1})` : name;
}

/**
 * An evening's name, and as much of its date as the name lacks. Unnamed, it is called by its day.
 * @param {{ name: string, started: number }} evening
 */
export function eveningInWords({ name, started }) {
  const date = new Date(started);
  const [whole, year] = [date.toLocaleDateString(), String(date.getFullYear())];
  if (name.includes(whole)) return name;
  const saysTheDay = new Intl.DateTimeFormat([], { day: "numeric", month: "long" })
    .formatToParts(date)
    .every(({ type, value }) => type === "literal" || name.includes(value));
  if (!saysTheDay) return `${name}, ${whole}`;
  return name.includes(year) ? name : `${name}, ${year}`;
}
