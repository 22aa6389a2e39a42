/**
 * @import { Table } from "../core/table.js"
 * @import { Audience } from "../party/audience.js"
 * @import { Child } from "../ui/dom.js"
 */
import { Refusal } from "../core/refusal.js";
import { tabStore } from "../core/stored.js";
import { openTray } from "../dice/tray.js";
import { actingAs, actorPicker, handoverWarning, holdActor, pickActor } from "../party/actor.js";
import {
  audienceFields,
  audienceName,
  audienceOptions,
  chatDraftName,
  pickAudience,
  pickedAudience,
  seatOf,
  typedAudience,
} from "../party/audience.js";
import { perform } from "../ui/actions.js";
import { button, form, inputOf, problem, select, textInput } from "../ui/controls.js";
import { h, live } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";

const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/;
const MOST_ROWS = 4;
const LINES_RECALLED = 50;

/**
 * The chat line, with whom it is from and to, and the way to the dice tray.
 * @param {Table} table @param {{ extra?: () => Child, onSent?: () => void }} [options]
 */
export function composer(table, { extra, onSent } = {}) {
  // Kept by the tab, as its audience is, so that a whisper comes back as a whisper.
  const draftName = chatDraftName(table);
  const draft = { text: tabStore().get(draftName, "") };
  /** The line on its way. The outbox keeps it, so a reload must not bring it back as well. */
  let sending = "";
  /** @type {{ text: string, audience: Audience }[]} Latest first. */
  let sent = [];
  let recalled = -1;
  /** @type {{ chosen: Audience, shown: Audience } | undefined} The list before and after the arrows. */
  let browsing;

  const unsent = () => draft.text.slice(draft.text.startsWith(sending) ? sending.length : 0);
  const keepDraft = () => tabStore().set(draftName, unsent());

  /** A line comes back with its audience, if that was private. @param {(typeof sent)[0]} line */
  function restore({ text, audience }) {
    draft.text = text;
    if (audience !== "public") pickAudience(table, audience);
    keepDraft();
    view.redraw();
  }

  /**
   * A private line only borrows the list: left there, it would take the next words to its reader.
   * @param {number} step 1 for an older line, -1 for a newer.
   */
  function recall(step) {
    const picked = pickedAudience(table);
    const chosen = browsing?.shown === picked ? browsing.chosen : picked;
    recalled = Math.max(-1, Math.min((draft.text ? recalled : -1) + step, sent.length - 1));
    const line = sent[recalled] ?? { text: "", audience: "public" };
    if (line.audience === "public") pickAudience(table, chosen);
    restore(line);
    browsing = { chosen, shown: pickedAudience(table) };
  }

  /**
   * Whatever has been typed since then stays, on a line of its own.
   * @param {(typeof sent)[0]} line @param {string | undefined} character Who was speaking.
   */
  function takeBack({ text, audience }, character) {
    const requireEmpty = (/** @type {string} */ why) => {
      if (draft.text.trim())
        throw new Refusal("conflict", `First send or clear the chat line: ${why}.`);
    };
    if (audience !== pickedAudience(table)) requireEmpty("it is for another audience");
    const isGone = character && !table.ownCharacters.some(({ id }) => id === character);
    if (!isGone && character !== actingAs(table)?.id) {
      requireEmpty("it has another speaker");
      pickActor(table, character ?? "");
    }
    restore({ text: `${text}\n${draft.text}`.trimEnd(), audience });
  }

  async function send() {
    const line = { text: draft.text, audience: pickedAudience(table) };
    if (!line.text.trim()) return undefined;
    const from = { text: line.text, character: actingAs(table)?.id };
    sending = line.text;
    keepDraft();
    try {
      const result = await table.send(
        "say",
        { ...from, ...audienceFields(line.audience) },
        { label: labelOf(table, line.text), restore: () => takeBack(line, from.character) },
      );
      sent = [line, ...sent.filter(({ text }) => text !== line.text)].slice(0, LINES_RECALLED);
      recalled = -1;
      browsing = undefined;
      // Whatever was typed while the line was on its way stays.
      draft.text = unsent();
      view.redraw();
      onSent?.();
      return result;
    } finally {
      sending = "";
      keepDraft();
    }
  }

  let delivery = Promise.resolve();

  /** A second line does not wait for a slow reply to the first. @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (sending) {
      if (!unsent().trim()) return;
      for (const entry of table.outbox.entries) entry.stopWaiting();
      await delivery;
    }
    delivery = perform(form, send);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.isComposing || event.shiftKey) return;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const untouched = !draft.text || draft.text === sent[recalled]?.text;
    if (event.key === "Enter") inputOf(event).form?.requestSubmit();
    else if (step && untouched) recall(step);
    else return;
    event.preventDefault();
  }

  let speaker = actingAs(table);
  table.addEventListener("change", () => {
    const warning = handoverWarning(table, speaker);
    speaker = actingAs(table);
    if (!unsent().trim()) return;
    if (warning) notify(warning, "alert");
    holdActor(table);
  });

  const view = live(table, () => {
    const picked = pickedAudience(table);
    const lines = draft.text.split(LINE_BREAK);
    const routes = lines.filter((line) => line.trim()).map((line) => route(table, line));
    const overridden = routes.some(({ typed }) => typed);
    return form(
      {
        class: `composer ${picked !== "public" || routes[0]?.typed ? "private" : ""}`,
        onsubmit,
        oninput() {
          keepDraft();
          holdActor(table);
          view.redraw();
        },
      },
      send,
      overridden && h("ol.routes", { "aria-label": "Who gets each line" }, routes.map(routeRow)),
      h(
        ".row",
        button([icon("die"), "Dice"], () => openTray(table, onSent)),
        extra?.(),
        select(listed(table), picked, (to) => pickAudience(table, to), {
          "aria-label": "Send to",
        }),
        actorPicker(table),
      ),
      problem(),
      h(
        ".row.bottom",
        // Not an input, which would run a pasted macro's lines together.
        textInput(draft, "text", {
          rows: Math.min(lines.length, MOST_ROWS),
          "aria-label": "Chat",
          placeholder: hint(table, picked),
          enterkeyhint: "send",
          onkeydown,
        }),
        h("button.icon-only", { "aria-label": "Send" }, icon("send")),
      ),
    );
  });
  return view;
}

/** The audiences, as they are called for words. @param {Table} table @returns {[Audience, string][]} */
function listed(table) {
  /** @type {Partial<Record<Audience, string>>} */
  const names = { public: "To all", ...(table.role === "referee" && { referee: "Private note" }) };
  return audienceOptions(table, { seats: true }).map(([each, name]) => [each, names[each] ?? name]);
}

/** Where a line will go, and whether it says so itself. @param {Table} table @param {string} line */
function route(table, line) {
  const typed = typedAudience(line, table.settings.dialect);
  const whisper = /^[\s\p{Cf}]*\/w(?:hisper)?\s/iu.test(line);
  const name = whisper && !typed ? "Whisper" : audienceName(table, typed ?? pickedAudience(table));
  return { line, name, typed: Boolean(typed) || whisper };
}

/** 'To Bob: “Trust me”', for the outbox. @param {Table} table @param {string} text */
function labelOf(table, text) {
  const picked = pickedAudience(table);
  if (text.split(LINE_BREAK).some((line) => route(table, line).typed)) return `Send “${text}”`;
  if (picked === "public") return `Say “${text}”`;
  return `${new Map(listed(table)).get(picked)}: “${text}”`;
}

/** @param {ReturnType<typeof route>} route */
const routeRow = ({ name, line }) => h("li", h("span.tag", name), h("bdi", line));

/** @param {Table} table @param {Audience} audience */
function hint(table, audience) {
  if (audience === "public") return "Say something, or /r 1d20+2";
  if (seatOf(audience)) return "Whisper";
  if (table.role === "referee") return "A note or a roll for referees only";
  return audience === "self" ? "For your eyes only" : "Whisper to the referee";
}
