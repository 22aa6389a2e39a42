// One result, large enough to read across a room. The dashboard and the overlay style it their own way.
/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { EventOf, TableEvent } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Surprise } from "./surprise.js"
 */
import { isAboutCall, outcomeFrom, outcomeOf } from "../core/calls.js";
import { capital, percent } from "../core/words.js";
import {
  initiativeDice,
  isVolley,
  rollerMark,
  shownDice,
  volleyInWords,
  WHO_IS_FIRST,
} from "../fight/blows.js";
import { rollInWords, sealMark } from "../log/call-card.js";
import { inlineResult } from "../log/chat-line.js";
import { diceIn, outcomeMark, thrownDice } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { leastLikelyFirst, surpriseOfRoll, surpriseOfThrow } from "./surprise.js";

/**
 * The results that an event brings, as they stand now. Most kinds bring none.
 * @param {Table} table @param {TableEvent} event
 * @returns {HTMLElement[]}
 */
export function resultCards(table, event, log = table.log) {
  if (event.kind === "dice_rolled" || event.kind === "dice_revealed") return freeCard(table, event);
  if (event.kind === "said") return chatCard(table, event);
  if (event.kind === "round_began") return [initiativeCard(table, event)];
  if (!isAboutCall(event)) return [];
  const call = log.calls.get(event.call);
  if (!call) return [];
  if (event.kind === "concluded") return verdictCard(table, call);
  if (event.kind === "told") return [];
  if (isVolley(call)) return [volleyCard(table, call)];
  if (event.kind === "revealed") {
    // The last card is the one shown in full, so the least likely roll goes last.
    return leastLikelyRolls(call)
      .filter(({ character }) => event.rolls.some((roll) => roll.character === character))
      .reverse()
      .flatMap((roller) => checkCard(table, call, roller));
  }
  const roller = "character" in event ? call.rollers.get(event.character) : undefined;
  return [checkCard(table, call, roller)].flat();
}

/** @param {Table} table @param {Call} call @param {Roller | undefined} roller */
function checkCard(table, call, roller) {
  const roll = roller?.roll;
  if (!roll) return [];
  const outcome = outcomeOf(roller);
  return h(
    ".result",
    about(`${call.id} ${roller.character}`, outcome ?? "unknown"),
    heading(table.nameOf(roller, call), call.label, Boolean(call.was)),
    h(
      ".result-dice",
      { vars: { count: roll.dice?.length ?? 1 } },
      shownDice(roller, table.isFresh(roll)),
    ),
    h(".result-outcome", rollerMark(roller)),
    h(
      "p.result-words",
      h("span", { class: roller.ruling && "ruled" }, rollInWords(roller)),
      roll.odds && h("span.result-odds", `${percent(roll.odds)} to succeed`),
      sealMark(table, call, roller),
    ),
    call.was && surpriseLine(surpriseOfRoll(roller), roller.terms?.difficulty),
  );
}

/** All the foes' attacks. @param {Table} table @param {Call} call */
function volleyCard(table, call) {
  const standing = [...call.rollers.values()].map(outcomeOf).filter((each) => each !== "void");
  const hits = standing.filter((each) => each === "success").length;
  return h(
    ".result.result-verdict.result-volley",
    about(call.id, "none"),
    heading(call.label, `${hits} of ${standing.length} hit`, Boolean(call.was)),
    h(".result-outcome", h("bdi", volleyInWords(call))),
    rarestLine(table, call),
  );
}

/** @param {Table} table @param {EventOf<"round_began">} event */
function initiativeCard(table, event) {
  const { initiative } = event;
  return h(
    ".result.result-round",
    about(event.cursor, "none"),
    heading(`Round ${initiative.round}`, "", false),
    h(".result-dice", { vars: { count: 5 } }, initiativeDice(initiative, table.isFresh(event))),
    h(".result-outcome", WHO_IS_FIRST[initiative.first]),
  );
}

/** @param {Table} table @param {Call} call */
function verdictCard(table, call) {
  const { id, label, conclusion, was } = call;
  if (!conclusion) return [];
  const card = h(
    ".result.result-verdict",
    about(`${id} verdict`, "none"),
    h("p.result-heading", h("bdi.result-label", label), was && h("span.tag", "Revealed")),
    h(".result-outcome", h("bdi", conclusion.headline)),
    rarestLine(table, call),
  );
  return [card];
}

/**
 * A verdict or a volley stands for all its rolls, so once revealed it tells of the least likely one.
 * @param {Table} table @param {Call} call
 */
function rarestLine(table, call) {
  const [rarest] = call.was ? leastLikelyRolls(call) : [];
  const surprise = rarest && surpriseOfRoll(rarest);
  const [passed, failed] = rarest?.blow
    ? ["Hit by ", "Miss by "]
    : ["Success for ", "Failure for "];
  return (
    surprise &&
    h(
      "p.result-surprise",
      // The card shows no single roll, so the odds must say that they are not the headline's.
      outcomeOf(rarest) === "success" ? passed : failed,
      h("bdi", table.nameOf(rarest, call)),
      ` · ${surprise.words} `,
      sealMark(table, call, rarest),
    )
  );
}

/** @param {Table} table @param {EventOf<"dice_rolled" | "dice_revealed">} roll */
function freeCard(table, roll) {
  const thrown = roll.throw;
  const count = thrown ? diceIn(thrown).length : 0;
  // A bare number is no result, and must not look like one.
  if (!thrown || !count) return [];
  const outcome = outcomeFrom(thrown.success);
  const card = h(
    ".result.free",
    about(roll.roll, outcome ?? "none"),
    heading(table.nameOf(roll), roll.label, roll.kind === "dice_revealed"),
    h(".result-dice", { vars: { count } }, thrownDice(thrown, table.isFresh(roll))),
    h(
      ".result-outcome",
      // A test such as `3d6<=12` totals only 1 or 0.
      !outcome && h("b.result-total", thrown.total),
      roll.band ? h("b.result-band", roll.band) : outcome && outcomeMark(outcome),
    ),
    h("p.result-words", h("span", thrown.expression)),
    roll.kind === "dice_revealed" && surpriseLine(surpriseOfThrow(thrown)),
  );
  return [card];
}

/** A chat line's inline rolls. @param {Table} table @param {EventOf<"said">} line */
function chatCard(table, line) {
  const throws = line.throws.filter((thrown) => diceIn(thrown).length);
  if (!throws.length) return [];
  const words = line.parts.map((part, place) => [
    (place ? part : part.trimStart()).replaceAll("\n", " · "),
    inlineResult(line.throws[place]),
  ]);
  const card = h(
    ".result.free.inline",
    about(line.cursor, "none"),
    h("p.result-heading", h("bdi.result-name", table.nameOf(line)), h("bdi.result-label", words)),
    h(
      ".result-dice",
      { vars: { count: throws.flatMap(diceIn).length } },
      throws.map((thrown) => thrownDice(thrown, table.isFresh(line))),
    ),
    h(
      ".result-outcome",
      throws.map(({ success, total }) =>
        success === null ? h("b.result-total", total) : outcomeMark(outcomeFrom(success)),
      ),
    ),
    h("p.result-words", h("span", throws.map(({ expression }) => expression).join(" · "))),
  );
  return [card];
}

/** @param {Call} call */
function leastLikelyRolls({ rollers }) {
  return [...rollers.values()].sort((a, b) =>
    leastLikelyFirst(surpriseOfRoll(a), surpriseOfRoll(b)),
  );
}

/** What a reveal adds. @param {Surprise | undefined} surprise @param {string | null} [difficulty] */
function surpriseLine(surprise, difficulty) {
  const parts = [difficulty && capital(difficulty), surprise?.words].filter(Boolean);
  return parts.length > 0 && h("p.result-surprise", parts.join(" · "));
}

/** @param {string} name @param {string} label @param {boolean} revealed */
function heading(name, label, revealed) {
  return h(
    "p.result-heading",
    h("bdi.result-name", name),
    label && h("bdi.result-label", label),
    revealed && h("span.tag", "Revealed"),
  );
}

/** @param {string} key @param {string} outcome */
const about = (key, outcome) => ({ key, "data-roll": key, "data-outcome": outcome });
