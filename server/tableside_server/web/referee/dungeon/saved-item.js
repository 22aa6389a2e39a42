/**
 * @import { Prepared, SavedFoe } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Dialog } from "../../ui/dialog.js"
 * @import { Child } from "../../ui/dom.js"
 * @typedef {Prepared | SavedFoe} Item
 */
import { button, field, textInput } from "../../ui/controls.js";
import { confirmThen, dialogForm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { libraryOf } from "./library.js";
import { sendFile } from "./transfer.js";

/** Well inside one message, even where a character takes three bytes. */
const LONGEST_COMMAND = 20_000;

/** What the referee knows an item by. @param {Item} item */
export const nameOf = (item) =>
  item.kind === "foe" ? item.name : (item.kind === "check" && item.name?.trim()) || item.label;

/**
 * The dialog in which anything prepared is made, changed or deleted.
 * @param {Table} table
 * @param {{ noun: string, item?: string, draft: Item, edited: () => Item, validate?: () => void }} options
 *   `edited` makes the item from the form. Either function may throw a `Refusal`.
 * @param {(dialog: Dialog) => Child} fields
 */
export function openSavedItem(table, { noun, item, draft, edited, validate }, fields) {
  const library = libraryOf(table);
  const opened = structuredClone(edited());
  const openedIn = library.folderOf(item) ?? (draft.kind === "foe" ? "Foes" : "");
  const place = { folder: openedIn };
  // The server keeps no foe at hand.
  const withNoFolder = draft.kind === "foe" ? "Unfiled" : "At hand";

  async function submit() {
    validate?.();
    const { item: kept, prepared } = await library.revised(item, opened, edited());
    // Unless it is moved here, it stays wherever it is now: its folder may have been renamed.
    const stays = kept && place.folder === openedIn;
    const folder = stays ? (library.folderOf(item) ?? "") : place.folder.trim();
    if (JSON.stringify(prepared).length < LONGEST_COMMAND) {
      const fields = { item: kept, prepared, folder: stays ? undefined : folder };
      return table.send("prepare", fields, { label: `Save ${nameOf(draft)}` });
    }
    const file = {
      format: "tableside-preparation",
      version: 1,
      prepared: [{ ...prepared, folder }],
    };
    const blob = new Blob([JSON.stringify(file)]);
    return sendFile(table, "import_preparation", blob, { item: kept, namesakes: "both" });
  }
  const discard = (/** @type {Dialog} */ dialog) =>
    confirmThen("Delete", `“${nameOf(draft)}” will no longer be saved.`, () =>
      table.send("discard", { item }, { label: `Delete ${nameOf(draft)}` }).then(dialog.close),
    );
  openDialog(
    `${item ? "Edit the" : "New"} ${noun}`,
    (dialog) =>
      dialogForm(
        dialog,
        {
          verb: "Save",
          submit,
          others: item && button("Delete", () => discard(dialog), { class: "danger" }),
        },
        h(".field-row", nameFields(draft, !item), folderField(table, place, withNoFolder)),
        fields(dialog),
        field("Private note", textInput(draft, "note", { maxlength: 2000, rows: 3 })),
      ),
    { size: "wide", unsaved: true },
  );
}

/** @param {Item} draft @param {boolean} autofocus */
function nameFields(draft, autofocus) {
  const required = { required: true, maxlength: 200, autofocus };
  if (draft.kind === "foe") {
    return field(
      "Name",
      textInput(draft, "name", { ...required, maxlength: 60 }),
      "Players see it.",
    );
  }
  if (draft.kind === "table") return field("Label", textInput(draft, "label", required));
  const seen = draft.secrecy === "secret" ? "Players see it if you reveal it." : "Players see it.";
  return [
    field("Label", textInput(draft, "label", required), seen),
    field(
      "Private name",
      textInput(draft, "name", { maxlength: 200, placeholder: "R5 poison needle" }),
      "Only on your button.",
    ),
  ];
}

/** @param {Table} table @param {{ folder: string }} place @param {string} placeholder */
export function folderField(table, place, placeholder) {
  return field("Folder", [
    textInput(place, "folder", { maxlength: 60, list: "folders", placeholder }),
    h(
      "datalist",
      { id: "folders" },
      libraryOf(table).folders.map((value) => h("option", { value, key: value })),
    ),
  ]);
}
