/**
 * @import { Adjustment, Character, Check, Proposal, SavedCheck, Secrecy, Verdict }
 *   from "../../core/protocol.js"
 * @import { Store } from "../../core/stored.js"
 * @import { Table } from "../../core/table.js"
 * @import { FormState } from "./form-state.js"
 */
import { differing } from "../../core/differing.js";
import { Refusal } from "../../core/refusal.js";
import { definitionOf } from "../../rules/forms.js";
import { isComplete } from "./check.js";
import { lacksASide, toCall, toSaved, toSavedCall } from "./commands.js";
import * as forms from "./form-state.js";
import { savedCallInWords } from "./summaries.js";

/**
 * Holds the call form's state, keeps it through a reload, and sends what is made from it.
 * It dispatches `change`, `sent`, and `lost-rule` when its rule is deleted.
 */
export class Draft extends EventTarget {
  /** @type {FormState} */
  state;
  #table;
  #tabStore;

  /** @param {Table} table @param {Store} tabStore What this tab alone keeps. */
  constructor(table, tabStore) {
    super();
    this.#table = table;
    this.#tabStore = tabStore;
    // A new tab must not turn the next secret into an open call.
    const secrecy = table.client.store.get(
      `secrecy.${table.id}`,
      /** @type {Secrecy} */ ("hidden"),
    );
    const kept = tabStore.get(`draft.${table.id}.${table.seat}`, {});
    this.state = forms.tidy({ ...forms.blank(secrecy), ...kept }, table);

    let { ladder } = table.settings;
    table.addEventListener("change", () => {
      const { check } = this.state;
      if (check.rule === "defined" && !definitionOf(check, table.settings)) {
        this.dispatchEvent(new Event("lost-rule"));
      }
      const followed = forms.followingRung(this.state, ladder, table.settings.ladder);
      ladder = table.settings.ladder;
      this.#become(followed);
    });
  }

  /** Who will roll. */
  get rollers() {
    return forms.rollers(this.state, this.#table);
  }

  get secrecy() {
    return forms.secrecyOf(this.state, this.#table);
  }

  /** What a saved check would take from the form: "for the whole party, with Borin +1". */
  get savedFor() {
    return savedCallInWords(this.state, this.#table);
  }

  /** @param {Partial<FormState>} fields */
  edit(fields) {
    this.#become({ ...this.state, ...fields });
  }

  /** @param {Partial<Check>} fields */
  set(fields) {
    this.#become(forms.withCheck(this.state, fields));
  }

  /** @param {Secrecy} secrecy */
  setSecrecy(secrecy) {
    this.#table.client.store.set(`secrecy.${this.#table.id}`, secrecy);
    this.edit({ secrecy, secrecyFor: this.state.check.id ?? null });
  }

  /** @param {Verdict | null} verdict */
  setVerdict(verdict) {
    this.#become(forms.withVerdict(this.state, verdict, this.#table));
  }

  /**
   * Put a character on the second side of the contest, or back.
   * @param {Character} sheet @param {boolean} opposes
   */
  oppose(sheet, opposes) {
    if (!this.rollers.includes(sheet)) this.tick(sheet, true);
    const others = this.state.opponents.filter((id) => id !== sheet.id);
    this.edit({ opponents: opposes ? [...others, sheet.id] : others });
  }

  /** Pick these characters or, with none given, the whole party. @param {string[]} [ids] */
  pick(ids) {
    this.edit({ picked: ids ?? null });
  }

  /** @param {Character} sheet @param {boolean} rolls */
  tick({ id }, rolls) {
    const others = this.rollers.map((each) => each.id).filter((each) => each !== id);
    this.pick(rolls ? [...others, id] : others);
  }

  /** @param {string} id @param {Adjustment} fields */
  adjust(id, fields) {
    const { adjustments } = this.state;
    this.edit({ adjustments: { ...adjustments, [id]: { ...adjustments[id], ...fields } } });
  }

  /** @param {Proposal} proposal */
  answer(proposal) {
    this.#become(forms.answering(this.state, proposal, this.#table));
  }

  clear() {
    this.#become(forms.cleared(this.state, this.#table));
  }

  send() {
    const { state } = this;
    const restore = () => this.#become(forms.restored(this.state, state));
    this.#requireSides();
    const sending = this.#call(toCall(state, this.#table), restore);
    return this.#spend(sending, forms.afterCall(state, this.#table));
  }

  /** Call a saved check with what the form shows for it. @param {SavedCheck} saved */
  sendSaved(saved) {
    const call = toSavedCall(this.state, saved, this.#table);
    if (!call.check.modifiers.every(isComplete)) {
      throw new Refusal("invalid", "Give the form's modifier a reason and a value, or remove it.");
    }
    if (call.verdict === "contest") this.#requireSides();
    return this.#spend(this.#call(call), forms.afterSavedCall(this.state, this.#table));
  }

  /** Answer a proposal with a check, and leave the form as it is. @param {Proposal} proposal */
  sendAtOnce(proposal) {
    const state = forms.answeringAtOnce(this.state, proposal, this.#table);
    if (!forms.rollers(state, this.#table).length) {
      throw new Refusal("invalid", `${proposal.name} has no character to roll with.`);
    }
    return this.#call(toCall(state, this.#table));
  }

  saveForLater() {
    const { state } = this;
    const restore = () => this.#become(forms.restored(this.state, state));
    const prepared = toSaved(state, this.#table);
    const sending = this.#table.send("prepare", { prepared }, { restore });
    return this.#spend(sending, forms.cleared(state, this.#table));
  }

  #requireSides() {
    if (!lacksASide(this.state, this.#table)) return;
    throw new Refusal("invalid", "A contest needs someone on each side.");
  }

  /** @param {{ characters: string[] }} fields @param {() => void} [restore] */
  async #call(fields, restore) {
    if (!fields.characters.length) {
      throw new Refusal("invalid", "Tick at least one character first.");
    }
    const reply = await this.#table.send("call", fields, { restore });
    this.dispatchEvent(new Event("sent"));
    return reply;
  }

  /**
   * Move on to `next` once a command is accepted or queued, keeping any edits made meanwhile.
   * @template T @param {Promise<T>} sending @param {FormState} next
   */
  async #spend(sending, next) {
    const sent = this.state;
    const reply = await sending;
    // The call may have settled the form's proposal, and letting go of that is no edit.
    const edits = differing(forms.tidy(sent, this.#table), this.state);
    this.#become({ ...next, ...edits });
    return reply;
  }

  /** @param {FormState} state */
  #become(state) {
    this.state = forms.tidy(state, this.#table);
    this.#tabStore.set(`draft.${this.#table.id}.${this.#table.seat}`, this.state);
    this.dispatchEvent(new Event("change"));
  }
}
