/**
 * @import { Replies, Secrecy } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Draft } from "./draft.js"
 * @import { FormState } from "./form-state.js"
 */
import { listed } from "../../core/words.js";
import { formOf } from "../../rules/forms.js";
import { button, form, inputOf, problem } from "../../ui/controls.js";
import { h, live } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { Latest } from "../../ui/latest.js";
import { handOutPrompt } from "../hand-out.js";
import { toOdds, usualLabel } from "./commands.js";
import { modifierEditor, ruleFields, rulePicker, secrecyPicker, wordFields } from "./fields.js";
import { NO_WORDS } from "./form-state.js";
import { roster } from "./roster.js";
import { whoRolls } from "./summaries.js";

/** @type {Record<Secrecy, string>} */
const VERBS = {
  open: "Call openly",
  hidden: "Call hidden",
  blind: "Call blind",
  secret: "Roll in secret",
};

/** @param {Table} table @param {Draft} draft */
export function callForm(table, draft) {
  const redraw = () => view.redraw();
  const set = draft.set.bind(draft);
  /** @type {Latest<Replies["odds"]>} */
  const odds = new Latest(redraw);

  function askForOdds() {
    const asked = toOdds(draft.state, table);
    const { fields } = formOf(asked.check, table.settings);
    const whole = !fields.includes("against") || Number.isInteger(asked.check.against);
    odds.ask(
      [asked, draft.rollers, table.settings],
      whole && asked.characters.length > 0 && (() => table.request("odds", asked)),
    );
  }

  /** @param {"label" | "note"} name @param {object} props */
  const text = (name, props) =>
    h("input", {
      value: draft.state[name] ?? "",
      "data-field": name,
      oninput: (/** @type {Event} */ event) => draft.edit({ [name]: inputOf(event).value }),
      ...props,
    });

  /**
   * A button that gives way to the rarely used fields that it names.
   * @param {string} name @param {string} label
   * @param {Partial<FormState>} opened @param {string} first
   */
  function opener(name, label, opened, first) {
    function open() {
      draft.edit(opened);
      redraw();
      /** @type {HTMLElement | null} */ (view.querySelector(`[data-field=${first}]`))?.focus();
    }
    return button([icon("plus"), name], open, {
      class: "quiet",
      "aria-label": label,
      title: label,
    });
  }

  function body() {
    const { check, note, words, verdict } = draft.state;
    const { fields, summary } = formOf(check, table.settings);
    return [
      h(
        ".call-top",
        text("label", {
          class: "call-name",
          maxlength: 200,
          "aria-label": "What the check is for",
          placeholder: usualLabel(draft.state, table),
        }),
        rulePicker(check, table.settings, set),
      ),
      interruption(table, draft),
      handOutPrompt(table),
      roster(table, draft, odds),
      !fields.includes("difficulty") && h("p.rule-summary.detail", summary),
      ruleFields(check, table.settings, set),
      modifierEditor(check.modifiers, (modifiers) => {
        set({ modifiers });
        redraw();
      }),
      words
        ? wordFields(words, verdict, (edited) => draft.edit({ words: edited }))
        : opener(
            "Words",
            "Add words for those who pass or fail",
            { words: NO_WORDS },
            "on_success",
          ),
      note === null
        ? opener("Note", "Add a note", { note: "" }, "note")
        : text("note", {
            maxlength: 2000,
            "aria-label": "Private note",
            placeholder: "A private note, never revealed",
          }),
      verdict !== "contest" &&
        button("Save for later", () => draft.saveForLater(), {
          class: "quiet save-for-later",
          done: "It is among your saved checks.",
        }),
      cautions(draft, odds),
    ];
  }

  const view = live(draft, () => {
    const { secrecy } = draft;
    askForOdds();
    const unable = odds.current?.lacking.map(({ character }) => character);
    return form(
      {
        class: `call-form column is-${secrecy}`,
        "aria-label": "Call a check",
        oninput: redraw,
        onkeydown: holdEnter,
      },
      () => draft.send(),
      h(".scroll.call-body", body()),
      h(
        ".call-foot",
        problem(),
        secrecyPicker(secrecy, (picked) => draft.setSecrecy(picked)),
        h(
          "button.call-button.primary.large.once",
          { disabled: !draft.rollers.length },
          h("span", icon(secrecy), " ", VERBS[secrecy]),
          h("small", whoRolls(draft.state, table, unable)),
        ),
      ),
    );
  });
  return view;
}

/**
 * These come and go with the server's answers, so they stand last, where they move no control.
 * @param {Draft} draft @param {Latest<Replies["odds"]>} odds
 */
function cautions({ secrecy, rollers }, { current: answer, refusal }) {
  const lacking = answer?.lacking ?? [];
  return [
    secrecy === "open" &&
      rollers.some(({ npc }) => npc) &&
      h("p.detail.warning.caution", "An open check shows everyone the NPC's score."),
    refusal && h("p.error.caution", { role: "status" }, refusal),
    lacking.length > 0 &&
      h(
        "details.detail.lacking",
        h("summary", `Left out, for want of a number: ${listed(lacking.map(({ name }) => name))}`),
        lacking.map(({ reason }) => h("p", `${reason}.`)),
      ),
  ];
}

/**
 * Says that the form holds something other than the referee's own next check.
 * @param {Table} table @param {Draft} draft
 */
function interruption(table, draft) {
  const { aside } = draft.state;
  const proposal = table.proposals.get(draft.state.proposal ?? "");
  const words = [
    proposal && `This answers ${table.nameOf(proposal)}'s proposal.`,
    aside && `“${aside.label.trim() || usualLabel(aside, table)}” comes back afterwards.`,
  ].filter(Boolean);
  return (
    words.length > 0 &&
    h(
      "p.answering.row",
      h("span.grow", words.join(" ")),
      button("Never mind", () => draft.clear(), { class: "small" }),
    )
  );
}

/** Of the fields that are typed in, only the label calls on Enter. @param {KeyboardEvent} event */
function holdEnter(event) {
  const typed = "input:not([type=radio], [type=checkbox], .call-name)";
  if (event.key === "Enter" && /** @type {Element} */ (event.target).matches(typed)) {
    event.preventDefault();
  }
}
