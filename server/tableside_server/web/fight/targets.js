// Whom the foes attack: everyone at the table tonight, unless the referee spares them.
/**
 * @import { Character } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { Refusal } from "../core/refusal.js";
import { button, field, numberInput } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { numberNames } from "./foe-form.js";
import { roundOnceSent } from "./rounds.js";

export class Targets {
  /** @type {Set<string>} */
  #spared = new Set();
  #table;
  #redraw;

  /** @param {Table} table @param {() => void} redraw */
  constructor(table, redraw) {
    this.#table = table;
    this.#redraw = redraw;
  }

  /**
   * The ids to deal a foe's attackers to. It goes on from the foes above it, and each round starts
   * one further along, so that no one is always first.
   * @param {string} foe
   */
  inTurn(foe) {
    const ids = this.#table.attending
      .filter((sheet) => sheet.armour_class !== null && !this.#spared.has(sheet.id))
      .map(({ id }) => id);
    if (!ids.length) throw new Refusal("invalid", "Pick whom they attack, below the foes.");
    const { foes } = this.#table;
    const round = Math.max(roundOnceSent(this.#table), 1);
    const above = foes.slice(
      0,
      foes.findIndex(({ id }) => id === foe),
    );
    const dealt = above.reduce((sum, { number }) => sum + number, round - 1);
    const start = dealt % ids.length;
    return [...ids.slice(start), ...ids.slice(0, start)];
  }

  view() {
    const chips = this.#table.attending.map((sheet) => this.#chip(sheet));
    return h(
      "section.stack.tight",
      h("h2", "Whom they attack"),
      chips.length
        ? h(".fight-targets", { role: "group", "aria-label": "Whom they attack" }, chips)
        : h("p.detail", "No one has a character yet."),
    );
  }

  /** @param {Character} sheet */
  #chip(sheet) {
    const { id, armour_class: armour } = sheet;
    const name = h("bdi", this.#table.nameOfSheet(sheet));
    if (armour === null) {
      const ask = () => askForArmour(this.#table, sheet);
      return button([name, " ", h("small", "needs AC")], ask, { key: id, class: "small lacking" });
    }
    const toggle = () => {
      if (!this.#spared.delete(id)) this.#spared.add(id);
      this.#redraw();
    };
    const props = { key: id, class: "small", "aria-pressed": !this.#spared.has(id) };
    return button([name, " ", h("small", `AC ${armour}`)], toggle, props);
  }
}

/** @param {Table} table @param {Character} sheet */
function askForArmour(table, sheet) {
  const draft = { armour_class: null };
  const submit = () => table.send("edit_character", { character: sheet.id, ...draft });
  openDialog(table.nameOfSheet(sheet), (dialog) =>
    dialogForm(
      dialog,
      { verb: "Save to the sheet", submit },
      field(
        numberNames(table).armour,
        numberInput(draft, "armour_class", { required: true, autofocus: true }),
      ),
    ),
  );
}
