// What the call form holds, as a plain value, and how it changes.
//
// One invariant: nothing in the value changes a call unless the form shows it. `tidy` restores that
// after every change to the value or to the table, so what is shown is what is rolled.

/**
 * @import { Adjustment, Character, Check, Proposal, Rung, Secrecy, Verdict }
 *   from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @typedef {Pick<Table, "settings" | "characters" | "proposals" | "attending">} TableView
 */

/**
 * @typedef {object} Words
 * @property {string} on_success For each roller who passes.
 * @property {string} on_failure
 * @property {string} success The headline, if the verdict is a success.
 * @property {string} failure
 */

/**
 * @typedef {object} FormState
 * @property {string} label
 * @property {string | null} note Null while its field is put away.
 * @property {Words | null} words Null while their fields are put away.
 * @property {Check} check
 * @property {Check} usual The last built-in rule and its ability, to which the form goes back.
 * @property {Secrecy} secrecy The referee's last choice. See `secrecyOf`.
 * @property {string | null} secrecyFor The table's rule that was chosen when that choice was made.
 * @property {string[] | null} picked Null stands for the whole party, whoever joins it.
 * @property {string[]} last Who was last called, other than the whole party.
 * @property {Record<string, Adjustment>} adjustments By character.
 * @property {Verdict | null} verdict
 * @property {string[]} opponents The rollers on the second side of a contest.
 * @property {string | null} proposal The proposal that the call answers.
 * @property {string} quoted The label that the proposal gave.
 * @property {FormState | null} aside The referee's own check, put aside until this one is done.
 */
import { SECRECIES } from "../../core/words.js";
import { definitionOf } from "../../rules/forms.js";
import { applicable, changed, fitted, placeOn } from "./check.js";

const LONGEST_LABEL = 200;
/** @type {Words} */
export const NO_WORDS = { on_success: "", on_failure: "", success: "", failure: "" };

/** @param {Secrecy} secrecy @returns {FormState} */
export function blank(secrecy) {
  /** @type {Check} */
  const usual = { rule: "pool", ability: "str" };
  return {
    label: "",
    note: null,
    words: null,
    check: { ...usual, modifiers: [] },
    usual,
    secrecy,
    secrecyFor: null,
    picked: null,
    last: [],
    adjustments: {},
    verdict: null,
    opponents: [],
    proposal: null,
    quoted: "",
    aside: null,
  };
}

/**
 * An empty form with the same rule, ability, difficulty and secrecy.
 * @param {FormState} state @returns {FormState}
 */
function emptied({ check: { rule, id, ability, against, difficulty }, ...state }) {
  const { usual, secrecy, secrecyFor, last } = state;
  const check = { rule, id, ability, against, difficulty, modifiers: [] };
  return { ...blank(secrecy), check, usual, secrecyFor, last };
}

/**
 * The form once its check is done with: the one that was put aside, or else an empty form. After a
 * save or a skill it goes back to the usual rule, so that an improvised check stays three taps.
 * @param {FormState} state @param {TableView} table @returns {FormState}
 */
export function cleared(state, { settings }) {
  if (state.aside) return { ...state.aside, last: state.last };
  const rule = definitionOf(state.check, settings);
  return rule?.number ? withCheck(emptied(state), state.usual) : emptied(state);
}

/**
 * Drop whatever the form would not show, and fill in what the rule needs.
 * @param {FormState} state @param {TableView} table @returns {FormState}
 */
export function tidy(state, table) {
  const { settings } = table;
  if (state.proposal && !table.proposals.has(state.proposal)) {
    const own = withoutProposal(state);
    return tidy(isBegun(own) ? own : cleared(state, table), table);
  }
  if (state.check.rule === "defined" && !definitionOf(state.check, settings)) {
    return tidy(withCheck(state, state.usual), table);
  }
  const check = fitted(state.check, settings);
  const ids = rollers(state, table).map(({ id }) => id);
  const adjustments = ids.flatMap((id) => {
    const own = applicable(state.adjustments[id], check, settings);
    return own ? [[id, own]] : [];
  });
  const { verdict, words } = state;
  return {
    ...state,
    check,
    adjustments: Object.fromEntries(adjustments),
    opponents: verdict === "contest" ? ids.filter((id) => state.opponents.includes(id)) : [],
    words: words && !verdict ? { ...words, success: "", failure: "" } : words,
  };
}

/** @param {FormState} state @param {Partial<Check>} fields @returns {FormState} */
export function withCheck(state, fields) {
  const returning = state.check.rule === "defined" && fields.rule && fields.rule !== "defined";
  const check = changed(state.check, { ...(returning && state.usual), ...fields });
  const { rule, ability, id } = check;
  return {
    ...state,
    check,
    usual: rule === "defined" ? state.usual : { rule, ability },
    secrecyFor: id === state.check.id ? state.secrecyFor : null,
  };
}

/**
 * The form after the ladder changed: a rung that was renamed stays chosen.
 * @param {FormState} state @param {Rung[]} before @param {Rung[]} after @returns {FormState}
 */
export function followingRung(state, before, after) {
  const followed = { ...state, aside: state.aside && followingRung(state.aside, before, after) };
  if (placeOn(after, state.check) >= 0) return followed;
  return withCheck(followed, { difficulty: after[placeOn(before, state.check)]?.name });
}

/**
 * The referee's choice of secrecy. A rule such as Open locks raises it, until they choose again.
 * @param {FormState} state @param {TableView} table @returns {Secrecy}
 */
export function secrecyOf({ check, secrecy, secrecyFor }, { settings }) {
  const rule = definitionOf(check, settings);
  if (!rule || rule.id === secrecyFor) return secrecy;
  const levels = Object.keys(SECRECIES);
  return levels.indexOf(rule.secrecy) > levels.indexOf(secrecy) ? rule.secrecy : secrecy;
}

/**
 * Who will roll, in the table's order.
 * @param {Pick<FormState, "picked">} state @param {TableView} table @returns {Character[]}
 */
export function rollers({ picked }, table) {
  if (!picked) return table.attending;
  return [...table.characters.values()].filter(
    ({ id, retired }) => picked.includes(id) && !retired,
  );
}

/**
 * A new contest sets the party against the NPCs, or the first of two against the second.
 * @param {FormState} state @param {Verdict | null} verdict @param {TableView} table
 * @returns {FormState}
 */
export function withVerdict(state, verdict, table) {
  const sheets = rollers(state, table);
  const npcs = sheets.filter(({ npc }) => npc);
  const mixed = npcs.length > 0 && npcs.length < sheets.length;
  const opponents = mixed ? npcs : sheets.length === 2 ? sheets.slice(1) : [];
  return { ...state, verdict, opponents: opponents.map(({ id }) => id) };
}

/** Whether the form holds a check in the referee's own words. @param {FormState} state */
export function isBegun({ label, note, words, proposal }) {
  return (
    !proposal && [label, note ?? "", ...Object.values(words ?? {})].some((each) => each.trim())
  );
}

/**
 * What is the referee's own in a form. A label goes if it repeats the proposal's words, which are
 * private until a call publishes them.
 * @param {FormState} state @returns {FormState}
 */
function withoutProposal(state) {
  if (!state.proposal) return state;
  const [label, quoted] = [state.label.trim().toLowerCase(), state.quoted.trim().toLowerCase()];
  const repeats = label.includes(quoted) || quoted.includes(label);
  return { ...state, label: repeats ? "" : state.label, proposal: null, quoted: "" };
}

/** Whether the referee has typed anything, for a proposal or not. @param {FormState} state */
function isWritten(state) {
  return isBegun(withoutProposal(state));
}

/**
 * The form set up to answer a proposal. A check that the referee had begun to write is put aside.
 * @param {FormState} state @param {Proposal} proposal @param {TableView} table
 * @returns {FormState}
 */
export function answering(state, proposal, table) {
  if (state.proposal === proposal.id && isWritten(state)) return state;
  const own = state.proposal && !isWritten(state) ? cleared(state, table) : state;
  // A contest waits even with no words: the proposer would have no one to roll against.
  const begun = isWritten(own) || own.verdict === "contest";
  const label = asLabel(proposal.text);
  const { character, seat } = proposal;
  const played = table.attending.filter((each) => each.seat === seat);
  return {
    ...(begun ? emptied(own) : own),
    secrecy: state.secrecy,
    label,
    quoted: label,
    picked: character ? [character] : played.map(({ id }) => id),
    proposal: proposal.id,
    aside: begun ? own : own.aside,
  };
}

/**
 * The form as "Call now" uses it: the rule, ability, difficulty and secrecy, and nothing else.
 * @param {FormState} state @param {Proposal} proposal @param {TableView} table
 */
export function answeringAtOnce(state, proposal, table) {
  return answering(emptied(state), proposal, table);
}

/**
 * The form with a call taken back from the outbox.
 * @param {FormState} state @param {FormState} unsent @returns {FormState}
 */
export function restored(state, unsent) {
  return { ...unsent, aside: isWritten(state) ? state : state.aside };
}

/** @param {FormState} state @param {TableView} table @returns {FormState} */
export function afterCall(state, table) {
  return { ...cleared(state, table), last: state.picked ?? state.last };
}

/**
 * The form after a saved check took its share of it. A check that is being written stays.
 * @param {FormState} state @param {TableView} table @returns {FormState}
 */
export function afterSavedCall(state, table) {
  if (!isBegun(state)) return afterCall(state, table);
  return { ...state, picked: null, last: state.picked ?? state.last, adjustments: {} };
}

/** Words that are too long end in an ellipsis, and never in half an emoji. @param {string} text */
function asLabel(text) {
  if (text.length <= LONGEST_LABEL) return text;
  return `${text.slice(0, LONGEST_LABEL - 1).replace(/\p{Surrogate}$/u, "")}…`;
}
