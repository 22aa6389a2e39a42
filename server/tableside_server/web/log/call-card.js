/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Secrecy } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Actions } from "./entries.js"
 */
import { outcomeFrom, outcomeOf } from "../core/calls.js";
import { verdictOdds } from "../core/verdict-odds.js";
import {
  ABILITY_NAMES,
  capital,
  listed,
  percent,
  SECRECIES,
  termsInWords,
  VERDICTS,
} from "../core/words.js";
import {
  damageDice,
  damageInWords,
  isFoe,
  isVolley,
  rollerMark,
  volleyInWords,
} from "../fight/blows.js";
import { RULES } from "../rules/forms.js";
import { rolledDice } from "../ui/dice.js";
import { h, once } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {Secrecy} secrecy */
export function secrecyTag(secrecy) {
  return h("span.tag", { class: `secrecy-${secrecy}` }, icon(secrecy), SECRECIES[secrecy].name);
}

/**
 * What kind of check it is, as far as this viewer knows: "Strength · Challenging · Pool".
 * @param {Call} call
 */
export function callInWords({ label, rule, ruleName, ability, check, verdict, attempt }) {
  const parts = [
    ability && ABILITY_NAMES[ability],
    check?.difficulty && capital(check.difficulty),
    ruleName ? ruleName !== label && ruleName : rule && (RULES[rule]?.name ?? rule),
    verdict && VERDICTS[verdict],
    attempt > 1 && `attempt ${attempt}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * How a roll went, in a line: the arithmetic, or why there is none.
 * @param {Roller} roller
 */
export function rollInWords(roller) {
  const { roll, ruling, blow } = roller;
  if (!roll) return "";
  const withheld =
    roll.success === undefined ? "Only the referee knows how it went" : "The difficulty is hidden";
  const remarks = [
    roll.entered && "real dice, typed in",
    roll.proxy && roll.secrecy !== "secret" && !isFoe(roller) && "rolled by the referee",
    ruling && (ruling === "void" ? "struck out" : "overruled"),
  ];
  const damage = damageInWords(roller);
  // A table may set its attack rule to show the dice.
  const why = blow && !roll.dice ? "The die stays hidden" : withheld;
  const arithmetic = roll.text ?? (!damage && why);
  return [arithmetic, damage, ...remarks].filter(Boolean).join(" · ");
}

/** @param {Roller} roller */
export function goalInWords({ terms, odds }) {
  return terms && odds ? `${termsInWords(terms)} · ${percent(odds)}` : "";
}

/** @param {Table} table @param {Call} call @param {Roller} roller */
export function sealMark(table, call, { character }) {
  return once(`${call.id} ${character}`, () => table.seals?.badge(call.id, character));
}

/** The verdict of a group or a contest, once there is one. @param {Call} call */
export function headline(call) {
  const { conclusion } = call;
  if (isVolley(call)) return h("p.headline", h("b", volleyInWords(call)));
  if (!conclusion) return undefined;
  // A contest has a winner, which is neither a success nor a failure.
  const outcome = conclusion.verdict === "contest" ? undefined : outcomeFrom(conclusion.success);
  return h(
    "p.headline",
    outcome && icon(outcome),
    h("b", conclusion.headline),
    conclusion.withheld && h("small", " Only referees know."),
  );
}

/** Words that were sent to one roller alone. @param {Roller} roller */
export function toldWords({ told }) {
  return told && h("p.told", icon("secret"), h("span.visually-hidden", "For you alone: "), told);
}

/** For referees: what only they know of a call. @param {Call} call */
function refereesNotes({ note, words, lacking, untold }) {
  /** @param {string} text @param {boolean} tucked Whether a group's card keeps it behind a tap. */
  const line = (text, tucked) =>
    h("p.private-note", { class: tucked && "working" }, icon("secret"), text);
  const leftOut = listed(lacking.map(({ name }) => name));
  return [
    note && line(note, false),
    words.success && line(`To those who pass: ${words.success}`, !untold),
    words.failure && line(`To those who fail: ${words.failure}`, !untold),
    leftOut && line(`Left out, for want of a number: ${leftOut}`, false),
  ];
}

/**
 * One character's line on a call.
 * @param {Table} table @param {Call} call @param {Roller} roller @param {Actions} [actions]
 */
function rollerRow(table, call, roller, actions) {
  const { roll, terms, cancelled } = roller;
  const odds = roller.odds ?? roll?.odds;
  const awaited = !roll && !cancelled && table.openCalls.some(({ id }) => id === call.id);
  const standing = roll
    ? rollerMark(roller)
    : (awaited || cancelled) && h("span.pending", cancelled ? "Need not roll" : "Yet to roll");
  const seal = roll && sealMark(table, call, roller);
  const inGroup = call.rollers.size > 1;
  const referee = table.role === "referee";
  const isMorale = isFoe(roller) && !roller.blow;
  const working = [
    roll ? rollInWords(roller) : terms && inGroup && termsInWords(terms),
    referee && roller.told && (roller.toldOf === outcomeOf(roller) ? "told" : "told before that"),
  ];
  return h(
    "li.roller",
    { key: roller.character, class: roller.ruling === "void" && "struck" },
    h(
      ".roller-main",
      h("bdi.name", table.nameOf(roller, call)),
      isFoe(roller) && roller.blow && h("small", "at ", h("bdi", roller.blow.target)),
      roll &&
        (roll.dice || !roller.blow) &&
        rolledDice(roll, { terms, landing: table.isFresh(roll) }),
      roll && !inGroup && damageDice(roller, table.isFresh(roll)),
      !roll && terms && !inGroup && h("small", termsInWords(terms)),
      h(
        "span.roller-end",
        inGroup && seal,
        // A group folds its arithmetic away, and typed dice must not pass for rolled ones.
        inGroup && roll?.entered && h("small", "typed in"),
        odds &&
          !(inGroup && roller.blow) &&
          h("small", { title: `The odds: ${odds}` }, percent(odds), isMorale && " to hold"),
        standing,
        actions?.roller?.(call, roller),
      ),
    ),
    working[0] &&
      h(
        "p.detail",
        // An outcome that the dice did not give must say so, even in a group.
        { class: !roller.ruling && "working" },
        working.filter(Boolean).join(" · "),
        " ",
        !inGroup && seal,
      ),
    !referee && toldWords(roller),
  );
}

/**
 * A call with all its rolls and rulings so far. A group has a line each, and the arithmetic waits
 * behind a tap.
 * @param {Table} table @param {Call} call @param {Actions} [actions]
 */
export function callCard(table, call, actions) {
  const group = call.rollers.size > 1;
  const odds = verdictOdds(call);
  const chance = odds && percent(odds) + (call.verdict === "contest" ? " for the first side" : "");
  const [ours = [], theirs = []] = call.sides.map((side) =>
    side.map((roller) => rollerRow(table, call, roller, actions)),
  );
  return h(
    ".call-card",
    { class: `is-${call.secrecy} ${group ? "of-group" : ""}` },
    h(
      ".call-head",
      h("b.call-label", call.label),
      call.was
        ? h("span.tag", icon("open"), "Revealed")
        : call.secrecy !== "open" && secrecyTag(call.secrecy),
      actions?.call?.(call),
    ),
    group
      ? h(
          "details.detail",
          h("summary", [callInWords(call), chance].filter(Boolean).join(" · ") || "Details"),
        )
      : h("p.detail", callInWords(call)),
    refereesNotes(call),
    h("ul.rollers", ours, theirs.length > 0 && h("li.versus", "against"), theirs),
    headline(call),
    actions?.callFoot?.(call),
  );
}
