/**
 * @import { Character, Replies, Scores } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { SheetDraft } from "./sheet-fields.js"
 */
import { Refusal } from "../core/refusal.js";
import { button, checkbox, choices, field, select } from "../ui/controls.js";
import { confirmThen, dialogForm, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { keptDraft } from "./drafts.js";
import { editsTo, filled, requireNoPrivateTwin } from "./sheet-edits.js";
import {
  combatFields,
  identityFields,
  numberFields,
  savedRollFields,
  scoreFields,
} from "./sheet-fields.js";

/** @param {Table} table */
export function openNewCharacter(table) {
  const kept = keptDraft(table, "new character", {
    draft: /** @type {SheetDraft} */ ({
      name: "",
      race: "",
      class: "",
      level: 1,
      armour_class: null,
      numbers: {},
      weapons: [],
    }),
    scores: /** @type {Scores} */ ({}),
    options: { method: "typed", npc: table.role === "referee" },
  });
  const { draft, scores, options } = kept.value;
  const isRolled = () => options.method === "rolled";
  /** @type {Latest<Replies["class_numbers"]>} */
  const usual = new Latest(() => opened.redraw());

  function submit() {
    const sheet = { ...draft, numbers: filled(draft.numbers), npc: options.npc };
    return isRolled()
      ? table.send("roll_character", sheet)
      : table.send("add_character", { ...sheet, scores: filled(scores) });
  }

  const opened = openDialog("New character", (dialog) =>
    dialogForm(
      dialog,
      { verb: isRolled() ? "Roll the character" : "Add the character", submit, kept },
      identityFields(draft),
      choices(
        "Scores",
        [
          ["typed", "Type the scores"],
          ["rolled", "Roll 3d6 in order"],
        ],
        options.method,
        (method) => Object.assign(options, { method }),
      ),
      isRolled()
        ? h("p.detail", "The server rolls all six, and the dice go in the log.")
        : scoreFields(scores),
      numberFields(table, draft, usual),
      combatFields(draft, dialog.redraw),
      table.role === "referee" &&
        checkbox("An NPC: only referees see the sheet", options.npc, (npc) =>
          Object.assign(options, { npc }),
        ),
    ),
  );
}

/** @param {Table} table @param {Character} sheet */
export function openCharacter(table, sheet) {
  const draft = structuredClone(sheet);
  const referee = table.role === "referee";
  const locked = !referee && table.settings.sheets_locked;
  /** @type {Latest<Replies["class_numbers"]>} */
  const usual = new Latest(() => opened.redraw());

  async function submit() {
    requireNoPrivateTwin(table, sheet, draft);
    const edits = editsTo(sheet, draft);
    if (!Object.keys(edits).length) return undefined;
    const label = `Changes to ${sheet.name}`;
    try {
      return await table.send("edit_character", { character: sheet.id, ...edits }, { label });
    } catch (error) {
      throw error instanceof Refusal ? inTheEditor(error, edits, draft) : error;
    }
  }

  function remove() {
    const consequence = `${sheet.name} leaves the table for good. Their rolls stay in the log.`;
    confirmThen("Remove the character", consequence, async () => {
      const result = await table.send("remove_character", { character: sheet.id });
      opened.close();
      return result;
    });
  }

  const opened = openDialog(
    table.nameOfSheet(sheet),
    (dialog) =>
      dialogForm(
        dialog,
        { verb: "Save", submit, others: !locked && button("Remove", remove, { class: "quiet" }) },
        locked
          ? h("p.detail", "The referee has locked the sheets. You can still save rolls.")
          : [
              identityFields(draft),
              scoreFields(draft.scores),
              numberFields(table, draft, usual),
              combatFields(draft, dialog.redraw),
            ],
        h("h3", "Saved rolls"),
        savedRollFields(draft.rolls, dialog.redraw),
        draft.rolls.length > 0 &&
          h("p.detail", "Whoever sees the sheet can read these, except a new /gmr or /br roll."),
        referee && refereeFields(table, draft),
      ),
    { unsaved: true },
  );
}

/**
 * The server counts only the rows that were sent, and the editor shows them all.
 * @param {Refusal} refusal @param {Record<string, any>} edits @param {Record<string, any>} draft
 */
function inTheEditor(refusal, edits, draft) {
  const [start, list, place] = /^save_(rolls|weapons)\[(\d+)\]/.exec(refusal.field ?? "") ?? [];
  if (!start || !list) return refusal;
  const row = `${list}[${draft[list].indexOf(edits[`save_${list}`][Number(place)])}]`;
  const { code, message, field = "" } = refusal;
  return new Refusal(code, message.replace(start, row), field.replace(start, row));
}

/**
 * Who plays a character. No seat stands for the referee.
 * @param {Table} table @param {string | null | undefined} seat @param {(seat: string | null) => void} set
 */
export function playerPicker(table, seat, set) {
  /** @type {[string, string][]} */
  const players = table.players.map(({ id }) => [id, table.nameOfSeat(id)]);
  return select([["", "The referee"], ...players], seat ?? "", (picked) => set(picked || null));
}

/** @param {Table} table @param {Character} draft */
function refereeFields(table, draft) {
  return [
    field(
      "Played by",
      playerPicker(table, draft.seat, (seat) => Object.assign(draft, { seat })),
      draft.npc &&
        "An NPC that is handed to a player joins the party, and everyone sees its sheet.",
    ),
    checkbox("Dead or retired: out of the party, but still in the log", draft.retired, (retired) =>
      Object.assign(draft, { retired }),
    ),
  ];
}
