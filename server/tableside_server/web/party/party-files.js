/**
 * @import { PartyPreview, Replies } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Dialog } from "../ui/dialog.js"
 * @typedef {NonNullable<PartyPreview["characters"]>[number]} ReadSheet
 */
import { ABILITIES, calling, counted } from "../core/words.js";
import { checkbox, field, textInput } from "../ui/controls.js";
import { dialogForm, openDialog, openMenu } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download, fromBase64 } from "../ui/handover.js";
import { Latest } from "../ui/latest.js";
import { encodingPicker, filePicker, offerFileOverText, upload } from "../ui/upload.js";
import { importSheets } from "./import-sheets.js";

const FORMATS = { csv: "CSV", tsv: "TSV", xlsx: "Excel workbook", json: "JSON, with saved rolls" };

/** @param {Table} table @param {Blob} [file] One to start with, as from a bridge. */
export function openImport(table, file) {
  const isGiven = Boolean(file);
  const draft = { pasted: "", npc: false, picks: 0, encoding: "" };
  /** @type {Latest<Replies["read_party"]>} */
  const preview = new Latest(() => dialog.redraw());

  /** @param {File | undefined} picked */
  function take(picked) {
    file = picked;
    Object.assign(draft, { picks: draft.picks + 1, encoding: "" });
    if (file) offerFileOverText(draft, dialog);
    dialog.redraw();
  }

  /** @param {Dialog} self */
  function view(self) {
    const pasted = draft.pasted.trim() !== "";
    const blob = pasted ? new Blob([draft.pasted]) : file;
    const fields = { npc: draft.npc, encoding: pasted ? "utf-8" : draft.encoding || undefined };
    const read = (/** @type {Blob} */ what) =>
      upload(what, (chunk) => table.request("read_party", { ...chunk, ...fields }));
    // What an import would change depends on who is in the party now.
    preview.ask([draft, [...table.characters.values()]], blob ? () => read(blob) : false);

    const { characters = [], updates = [], left_out = [], warnings = [] } = preview.answer ?? {};
    const verb = verbFor(updates);
    const submit = () => importSheets(table, characters, draft.npc);
    return dialogForm(
      self,
      { verb: verb || "Add", submit, disabled: !verb || preview.stale },
      !isGiven &&
        field(
          "A file",
          filePicker(file, take),
          "A spreadsheet, Markdown notes, or JSON from Foundry, Roll20 or a generator.",
        ),
      !isGiven &&
        field(
          "Or paste",
          textInput(draft, "pasted", {
            rows: 3,
            placeholder: "Name, Class, STR, INT, WIS, DEX, CON, CHA",
          }),
        ),
      encodingPicker(
        !pasted && draft.encoding ? draft.encoding : preview.answer?.encoding,
        (encoding) => Object.assign(draft, { encoding }),
      ),
      h("p.error", { role: "alert", hidden: !preview.refusal }, preview.refusal),
      characters.length > 0 && previewTable(characters, updates, draft.npc ? [] : npcNames(table)),
      left_out.length > 0 && h("p.detail", "Left out: ", h("bdi", left_out.join(", "))),
      warnings.map((warning) => h("p.detail", warning)),
      checkbox("They are NPCs", draft.npc, (npc) => Object.assign(draft, { npc })),
    );
  }
  const dialog = openDialog("Import characters", view, {
    size: "wide",
    source: table,
    unsaved: () => draft.pasted.trim() !== "",
  });
}

/** Empty if the import would change nothing. @param {(string[] | null)[]} updates */
function verbFor(updates) {
  const added = updates.filter((changes) => !changes).length;
  const changed = updates.filter((changes) => changes?.length).length;
  if (added && changed) return `Add ${added} and update ${changed}`;
  if (changed) return `Update ${counted(changed, "character")}`;
  return added ? `Add ${counted(added, "character")}` : "";
}

/** @param {Table} table */
const npcNames = ({ characters }) =>
  [...characters.values()].filter(({ npc }) => npc).map(({ name }) => name.toLowerCase());

/**
 * @param {ReadSheet[]} sheets @param {(string[] | null)[]} updates
 * @param {string[]} npcs In lower case: those whose sheets this import might make public.
 */
function previewTable(sheets, updates, npcs) {
  /** @param {ReadSheet} sheet @param {number} place */
  function row(sheet, place) {
    const changes = updates[place];
    const numbers = Object.keys(sheet.numbers ?? {}).length;
    const brought = [
      calling(sheet),
      sheet.level !== undefined && `level ${sheet.level}`,
      typeof sheet.armour_class === "number" && `AC ${sheet.armour_class}`,
      numbers && counted(numbers, "number"),
      sheet.weapons?.map(({ name }) => name).join(", "),
    ];
    return h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("bdi", sheet.name),
        h("small.byline", brought.filter(Boolean).join(" · ")),
        changes && h("small.byline.update", `Already here: ${changes.join(", ") || "no change"}`),
        !changes &&
          npcs.includes(sheet.name.toLowerCase()) &&
          h("small.byline.update", "You have an NPC of this name. Players will see this sheet."),
      ),
      ABILITIES.map((ability) => h("td", sheet.scores[ability] ?? (changes ? "kept" : "–"))),
    );
  }
  const headings = ["Preview", ...ABILITIES.map((ability) => ability.toUpperCase())];
  return h(
    "table.grid",
    h(
      "thead",
      h(
        "tr",
        headings.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h("tbody", sheets.map(row)),
  );
}

/** @param {Table} table */
export function openPartyExport(table) {
  /** @param {string} format */
  async function save(format) {
    const { data } = await table.request("export_party", { format });

    download(`${table.settings.name} party.${format}`, [fromBase64(data)]);
  }
  openMenu(
    "Export the party",
    Object.entries(FORMATS).map(([format, name]) => [name, () => save(format)]),
  );
}
