// The middle of the dashboard: the check in progress, and the latest result.
/**
 * @import { Call } from "../core/calls.js"
 * @import { Log } from "../core/log.js"
 * @import { Table } from "../core/table.js"
 */
import { isAboutCall } from "../core/calls.js";
import { counted, foeInWords } from "../core/words.js";
import { isVolley, WHO_IS_FIRST } from "../fight/blows.js";
import { diceRow } from "../ui/dice.js";
import { h, live } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { checkProgress } from "./progress.js";
import { resultCards } from "./results.js";

const ROLL_KINDS = [
  ...["called", "rolled", "revealed", "cancelled", "overruled", "voided", "unvoided"],
  ...["concluded", "dice_rolled", "dice_revealed", "round_began", "evening_started"],
];
const FULL_SIZE_ROLLERS = 10;

/** @param {Table} table */
export function stage(table) {
  /** @type {WeakMap<Log, Log>} */
  const searches = new WeakMap();

  /** Talk may have pushed the last roll off the log's first page. */
  function olderRolls() {
    const known = searches.get(table.log);
    if (known || !table.log.loaded || !table.log.more) return known;
    const search = table.search({ kinds: ROLL_KINDS });
    searches.set(table.log, search);
    attempt(() => table.loadEarlier(search));
    return search;
  }

  return live(table, () => {
    const { card, call } = latest(table, table.log) ?? latest(table, olderRolls()) ?? {};
    const check =
      table.openCalls.at(-1) ??
      (call && !isVolley(call) && (call.rollers.size > 1 || call.verdict) && call);
    return [
      fightInProgress(table),
      check && checkInProgress(table, check),
      h(".stage-result", h("h2.visually-hidden", "Latest result"), card ?? stillDice(table)),
    ];
  });
}

/** @param {Table} table */
function fightInProgress({ foes, initiative }) {
  const standing = foes.filter(({ number }) => number > 0).map(foeInWords);
  if (!standing.length && !initiative) return undefined;
  return h(
    "p.stage-fight",
    h("bdi.name", standing.join(" · ")),
    initiative && h("span", `Round ${initiative.round} · ${WHO_IS_FIRST[initiative.first]}`),
  );
}

/** @param {Table} table @param {Call} call */
function checkInProgress(table, call) {
  const waiting = call.waiting.length;
  const crowded = call.rollers.size > FULL_SIZE_ROLLERS;
  const others = table.openCalls.filter(({ id }) => id !== call.id).map(({ label }) => label);
  return h(
    ".stage-check",
    { class: [waiting > 0 && "awaited", crowded && "crowded"].filter(Boolean).join(" ") },
    h("h2", howFar(call)),
    checkProgress(table, call),
    call.conclusion && h("p.stage-verdict", h("bdi", call.conclusion.headline)),
    others.length > 0 && h("p.stage-others.detail", `Also waiting: ${others.join(" · ")}`),
  );
}

/** @param {Call} call */
function howFar({ waiting, rollers }) {
  if (waiting.length) return `Waiting for ${counted(waiting.length, "roll")}`;
  const spared = [...rollers.values()].filter(({ roll }) => !roll).length;
  return spared ? `${rollers.size - spared} rolled, ${spared} did not` : "All have rolled";
}

/**
 * The last result, and its call. An evening starts with an empty stage.
 * @param {Table} table @param {Log | undefined} log
 * @returns {{ card?: HTMLElement, call?: Call } | undefined}
 */
function latest(table, log) {
  for (const event of [...(log?.events ?? [])].reverse()) {
    if (event.kind === "evening_started") return {};
    // The verdict stands with its check, above the last roll, unless another waits there.
    if (event.kind === "concluded" && (table.openCalls.at(-1)?.id ?? event.call) === event.call) {
      continue;
    }
    const card = resultCards(table, event, log).at(-1);
    if (card) return { card, call: isAboutCall(event) ? log?.calls.get(event.call) : undefined };
  }
  return undefined;
}

/** @param {Table} table */
function stillDice(table) {
  return h(
    ".stage-empty",
    h("span", { "aria-hidden": true }, diceRow([3, 5, 2].map((face) => ({ sides: 6, face })))),
    h("p", table.log.loaded ? "The dice are still. The first roll will land here." : "Looking…"),
  );
}
