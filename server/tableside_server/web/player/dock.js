// What the player is asked to do, under their thumb: the Roll button, then how it went.

/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { EventOf, TableEvent } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { isAboutCall } from "../core/calls.js";
import { openRealDice, takesRealDice } from "../dice/real-dice.js";
import { rollerMark, shownDice } from "../fight/blows.js";
import {
  callInWords,
  goalInWords,
  headline,
  rollInWords,
  sealMark,
  secrecyTag,
  toldWords,
} from "../log/call-card.js";
import { openNewCharacter } from "../party/sheet-form.js";
import { button, iconButton } from "../ui/controls.js";
import { h, live } from "../ui/dom.js";

/** @param {Table} table */
export function dock(table) {
  /** The call last rolled for, which stays until play moves on or it is put away. */
  let lingering = "";
  /** @type {EventOf<"told">[]} Words with no card of their own, which stay until put away. */
  let notes = [];
  const isOwn = (/** @type {{ character: string }} */ { character }) =>
    table.characters.get(character)?.seat === table.seat;

  table.onLive((event) => {
    if (event.kind === "rolled" && isOwn(event)) lingering = event.call;
    if (event.kind === "clock_changed" || event.kind === "round_began") putAway();
    // The log must have room for what the foes do.
    if (event.kind === "rolled" && event.blow?.weapon === null) putAway();

    if (event.kind === "called" && event.rollers.some(isOwn)) lingering = "";
  });

  /** @param {TableEvent} event */
  function keepWords(event) {
    if (event.kind !== "told") return;
    if (!isAboutCall(event)) return void notes.push(event);
    // After an overrule, the words for the other outcome no longer hold.
    notes = notes.filter((old) => old.call !== event.call || old.character !== event.character);
    if (event.call !== lingering) notes.push(event);
  }
  table.onLive(keepWords);
  table.onMissed(keepWords);

  function putAway() {
    lingering = "";
    view.redraw();
  }

  /** @param {Call} call @param {Roller} roller */
  async function roll(call, { character }) {
    await table.roll(call.id, character);
    lingering = call.id;
    view.redraw();
    // The button that had the focus is gone.
    if (document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (
        view.querySelector(".roll-button") ?? view.querySelector(".dock")
      )?.focus();
    }
  }

  /** @param {Call} call @param {Roller} roller */
  function prompt(call, roller) {
    const name = table.nameToday(roller.character, roller.name);
    const underWay = table.status === "online" ? "Rolling…" : "Will roll";
    const verb = table.isRolling(call.id, roller.character) ? underWay : "Roll";
    return [
      h("p.goal", goalInWords(roller)),
      h(
        ".row",
        button([verb, " ", h("small", "for ", h("bdi", name))], () => roll(call, roller), {
          class: "roll-button primary grow once",
          "aria-label": `Roll for ${name}`,
        }),
        takesRealDice(table, call) &&
          button("Real dice", () => openRealDice(table, call, roller), {
            class: "real-dice",
            "aria-label": `Real dice for ${name}`,
          }),
      ),
    ];
  }

  /** @param {Call} call @param {Roller} roller */
  function result(call, roller) {
    const { roll } = roller;
    return (
      roll && [
        h(
          ".landed",
          { vars: { count: roll.dice?.length ?? 1 } },
          shownDice(roller, table.isFresh(roll)),
        ),
        h("p.verdict", h("bdi.name", table.nameOf(roller, call)), rollerMark(roller)),
        h("p.arithmetic", rollInWords(roller), " ", sealMark(table, call, roller)),
        toldWords(roller),
      ]
    );
  }

  /** @param {Call} call */
  const ownIn = (call) =>
    [...call.rollers.values()].filter((each) => isOwn(each) && !each.cancelled);

  /** @param {Call} call */
  function card(call) {
    const own = ownIn(call);
    return h(
      "section.summons",
      { key: call.id, class: own.length > 1 && "several" },
      h(
        ".row.top",
        h(
          ".grow",
          h("h2", call.label),
          h(
            "p.detail",
            callInWords(call),
            " ",
            call.secrecy !== "open" && secrecyTag(call.secrecy),
          ),
        ),
        !table.awaitsMe(call) && iconButton("close", "Put away", putAway),
      ),
      own.map((roller) =>
        h(".part", { key: roller.character }, result(call, roller) ?? prompt(call, roller)),
      ),
      headline(call),
    );
  }

  /** @param {EventOf<"told">} told */
  function note(told) {
    function dismiss() {
      notes = notes.filter((each) => each !== told);
      view.redraw();
    }
    return h(
      "section.summons",
      { key: told.cursor },
      h(
        ".row.top",
        h("h2.grow", told.label ?? "From the referee"),
        iconButton("close", "Put away", dismiss),
      ),
      h("p.told", h("bdi.name", table.nameOf(told)), ": ", told.text),
    );
  }

  /** @type {Element | null} */
  let inView = null;
  /** A small screen cannot hold them all, so the dock scrolls to what is next. */
  function showNext() {
    const next =
      view.querySelector(".roll-button") ?? view.querySelector(".part:last-child .verdict");
    if (next !== inView) next?.closest(".part")?.scrollIntoView({ block: "nearest" });
    if (next !== inView) next?.scrollIntoView({ block: "nearest" });
    inView = next;
  }

  const view = live(table, () => {
    queueMicrotask(showNext);
    const waiting = table.callsForMe;
    const last = table.log.calls.get(lingering);
    const lingers = last && !waiting.includes(last) && ownIn(last).length > 0;
    const calls = lingers ? [last, ...waiting] : waiting;
    const cards = [...notes.map(note), ...calls.map(card)];
    const content = cards.length ? cards : !table.ownCharacters.length && welcome(table);
    const region = { role: "group", "aria-label": "Your rolls", tabindex: 0 };
    return content && h(".dock", region, h(".dock-content", content));
  });
  return { element: view, putAway };
}

/** @param {Table} table */
function welcome(table) {
  return h(
    "section.summons",
    h("h2", `Welcome, ${table.nameOfSeat(table.seat)}`),
    table.settings.sheets_locked
      ? h("p", "The referee will hand you a character.")
      : [
          h("p.detail", "Make a character, or wait for the referee to hand you one."),
          button("Make a character", () => openNewCharacter(table), { class: "primary large" }),
        ],
  );
}
