/**
 * @import { Replies, Visibility } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Audience } from "../party/audience.js"
 * @import { Dialog } from "../ui/dialog.js"
 * @import { Saved } from "./saved-rolls.js"
 */
import { Refusal } from "../core/refusal.js";
import { signed } from "../core/words.js";
import { actingAs, actorPicker } from "../party/actor.js";
import {
  audienceOptions,
  hasPrivateWords,
  pickAudience,
  pickedAudience,
  seatOf,
  typedAudience,
} from "../party/audience.js";
import { button, choices, iconButton, textInput } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";
import { blankDie } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { notify } from "../ui/notices.js";
import { asChatRoll, withBonus, withDie } from "./edit.js";
import { oddsChart } from "./odds-chart.js";
import { savedRollLabel, savedRollsOf } from "./saved-rolls.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];

/** @type {Record<Visibility, string>} */
const WHO_SEES = {
  public: "Everyone sees the roll.",
  referee: "You and the referee see the roll.",
  blind: "Only the referee sees the result: not even you.",
  self: "Only you see the roll.",
};

/** @param {Table} table @param {() => void} [onRolled] */
export function openTray(table, onRolled) {
  const draft = { text: "", label: "" };
  /** @type {Latest<Replies["dice_odds"]>} */
  const odds = new Latest(() => dialog.redraw());
  const typed = () => typedAudience(draft.text, table.settings.dialect);
  /** The tray's own choice, where it must not share the chat line's. */
  let apart = hasPrivateWords(table) ? pickedAudience(table) : undefined;
  /** What the tray shows, and what it sends. */
  const audience = () => typed() ?? apart ?? pickedAudience(table);

  /** @param {Audience} picked */
  function setAudience(picked) {
    if (apart) apart = picked;
    else pickAudience(table, picked);
    dialog.redraw();
  }

  /** @param {Partial<typeof draft>} changes */
  function set(changes) {
    Object.assign(draft, changes);
    dialog.redraw();
  }

  /** A typed command would win over the choice, so it goes. @param {Audience} picked */
  function pick(picked) {
    if (typed()) draft.text = draft.text.replace(/^\s*(?:\/w\w*\s+\S+\s*)?(?:\/[a-z]+\s*)?/i, "");
    setAudience(picked);
  }

  /** @param {Saved} roll */
  function load({ name, text, visibility }) {
    const isReferee = table.role === "referee";
    if (visibility !== "public") setAudience(isReferee ? "referee" : visibility);
    set({ text, label: name });
  }

  async function submit() {
    const [text, label, to] = [draft.text.trim(), draft.label.trim(), seatOf(audience())];
    const character = actingAs(table)?.id;
    const roll = { text, label: label || undefined, visibility: audience(), character };
    const result = await (to
      ? table.send("say", { text: asChatRoll(text, label), to, character })
      : table.send("roll_dice", roll));
    // The outbox may open the tray again, after the list has changed.
    if (roll.visibility !== "public") apart ??= pickedAudience(table);
    onRolled?.();
    return result;
  }

  function save() {
    const [name, text] = [draft.label.trim(), draft.text.trim()];
    if (!text) throw new Refusal("invalid", "text: tap or type some first", "text");
    if (!name) throw new Refusal("invalid", "label: give the roll a name to save it", "label");
    if (seatOf(audience())) {
      throw new Refusal("invalid", "A saved roll cannot go to one player: pick another audience.");
    }
    const character = actingAs(table)?.id;
    return table.send("save_roll", { name, text, character, visibility: audience() });
  }

  function whoSees() {
    const seat = seatOf(audience());
    if (seat && !table.nameOfSeat(seat)) return "That player has left: pick who sees the roll.";
    if (seat) return `You and ${table.nameOfSeat(seat)} see the roll.`;
    if (table.role === "referee" && audience() !== "public") return "Only referees see the roll.";
    return WHO_SEES[/** @type {Visibility} */ (audience())];
  }

  /** @param {Dialog} self */
  function view(self) {
    const sheet = actingAs(table);
    const asked = { text: draft.text.trim(), character: sheet?.id };
    // The same text means something else after a change of score or dialect.
    odds.ask(
      [asked, sheet, table.settings],
      Boolean(asked.text) && (() => table.request("dice_odds", asked)),
    );
    const saved = savedRollsOf(table, sheet);
    const loaded = saved.find(
      ({ name, text, visibility }) =>
        name === draft.label.trim() && text === asked.text && visibility === audience(),
    );
    const replaces = saved.some(({ name }) => name === draft.label.trim());
    const keep = loaded
      ? button("Delete this roll", () =>
          table.send("forget_roll", { name: loaded.name, character: sheet?.id }),
        )
      : button(replaces ? "Replace this roll" : "Save this roll", save, { done: "Saved." });
    // All that a referee keeps from the players is one audience.
    const shown = table.role === "referee" && typed() ? "referee" : audience();
    // On a phone the keyboard would cover the dice.
    const autofocus = matchMedia("(pointer: fine)").matches;
    const dice = { required: true, autofocus, autocapitalize: "off", spellcheck: "false" };
    return dialogForm(
      self,
      { verb: "Roll", submit, others: keep },
      oddsChart(odds),
      h(
        ".row",
        textInput(draft, "text", {
          ...dice,
          class: "expression",
          onpaste: refuseLines,
          "aria-label": "Dice",
          placeholder: "Tap, or type 4d6kh3",
        }),
        [-1, 1].map((step) =>
          button(signed(step), () => set({ text: withBonus(draft.text, step) })),
        ),
        iconButton("close", "Clear", () => set({ text: "" })),
      ),
      h(
        ".tray",
        SIDES.map((sides) =>
          button(blankDie(sides, `d${sides}`), () => set({ text: withDie(draft.text, sides) }), {
            class: "quiet",
            "aria-label": `Add a d${sides}`,
          }),
        ),
      ),
      saved.length > 0 &&
        h(
          ".row.wrap",
          saved.map((roll) =>
            button(savedRollLabel(table, roll), () => load(roll), {
              key: `${roll.visibility} ${roll.name}`,
            }),
          ),
        ),
      h(
        ".row",
        textInput(draft, "label", {
          maxlength: 60,
          onpaste: refuseLines,
          "aria-label": "Label",
          placeholder: "What for?",
        }),
        actorPicker(table),
      ),
      h(
        ".stack.tight",
        choices("Who sees it", audienceOptions(table, { seats: false }), shown, pick),
        h("p.detail", whoSees()),
      ),
    );
  }
  const dialog = openDialog("Dice tray", view, { source: table });
}

/** An input would run the lines together, a private one included. @param {ClipboardEvent} event */
function refuseLines(event) {
  if (!/\S\s*[\r\n\u2028\u2029]\s*\S/.test(event.clipboardData?.getData("text") ?? "")) return;
  event.preventDefault();
  notify("The tray takes one roll. Paste several lines into the chat.", "alert");
}
