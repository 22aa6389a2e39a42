// Pasting or dropping tables and preparation files, with a preview of what would be added.

/**
 * @import { Preview, PreviewedTable } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Dialog } from "../../ui/dialog.js"
 * @import { Choice } from "./found-table.js"
 */
import { counted } from "../../core/words.js";
import { checkbox, choices, field, select, textInput } from "../../ui/controls.js";
import { dialogForm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Latest } from "../../ui/latest.js";
import { encodingPicker, filePicker, offerFileOverText } from "../../ui/upload.js";
import { foundTable } from "./found-table.js";
import { folderField } from "./saved-item.js";
import { sendFile } from "./transfer.js";

/** @type {Record<string, string>} */
const NOUNS = { check: "check", table: "table", foe: "foe", npc: "NPC", rule: "house rule" };
/** @type {Record<string, string | undefined>} Those whose field reads badly as words. */
const SETTINGS = {
  explode: "exploding sixes",
  physical_dice: "real dice",
  rest_every: "how often to rest",
  turn_minutes: "the length of a turn",
};
const MONSTERS = /wander|encounter/i;

/** @param {Table} table @param {File | string} [dropped] */
export function openPaste(table, dropped) {
  const draft = {
    pasted: typeof dropped === "string" ? dropped : "",
    picks: 0,
    encoding: /** @type {string | null} */ (null),
    split_columns: false,
    folder: "",
    namesakes: /** @type {string | undefined} */ (undefined),
    settings: true,
    wandering: /** @type {string | undefined} */ (undefined),
  };
  let file = typeof dropped === "string" ? undefined : dropped;
  /** @type {Map<string, Choice & { fault: string }>} By label, so that they outlast edits to the text. */
  const chosen = new Map();
  /** @type {Latest<Preview | undefined>} */
  const preview = new Latest(() => dialog.redraw());

  /** @param {File | undefined} picked */
  function take(picked) {
    file = picked;
    Object.assign(draft, { picks: draft.picks + 1, encoding: null });
    if (file) offerFileOverText(draft, dialog);
    dialog.redraw();
  }

  /** @param {PreviewedTable} found */
  function choiceFor({ label, dice, problems }) {
    const fault = JSON.stringify([dice, problems]);
    const fix = problems.find(({ kind }) => kind === "unrollable")?.dice ?? "";
    const choice = chosen.get(label) ?? { skip: false, label, fix, fault };
    // A fix answers one fault, and may not be on offer for the next.
    if (choice.fault !== fault) Object.assign(choice, { fix, fault });
    chosen.set(label, choice);
    return choice;
  }

  /** The label of the table for the clock: the one picked, or the only one that sounds like it. */
  function wanderers(/** @type {Preview} */ { tables }) {
    const likely = tables.filter(({ label }) => MONSTERS.test(label));
    const inUse = table.prepared.get("wandering");
    const free = inUse?.kind === "table" && !inUse.encounter && likely.length === 1;
    return draft.wandering ?? (free ? likely[0]?.label : "") ?? "";
  }

  /** @param {Blob} blob @param {Preview} found */
  function add(blob, found) {
    const tables = found.tables.map((each) => {
      const { skip, label, fix } = choiceFor(each);
      return {
        index: each.index,
        skip,
        label: label === each.label ? undefined : label,
        ...(fix && (fix === "mend" ? { mend: true } : { dice: fix })),
        wandering: each.label === wanderers(found) || undefined,
      };
    });
    const { encoding, split_columns, namesakes, settings } = draft;
    return sendFile(table, "import_preparation", blob, {
      ...{ encoding, split_columns, namesakes, settings },
      folder: draft.folder.trim() || "Tables",
      tables: tables.filter(
        (each) => each.skip || each.label || "mend" in each || "dice" in each || each.wandering,
      ),
    });
  }

  /** @param {Preview} found */
  function tablesFound(found) {
    /** @type {[string, string][]} */
    const kept = found.tables
      .filter((each) => !choiceFor(each).skip)
      .map((each) => [each.label, choiceFor(each).label]);
    const unshown = (found.counts.table ?? 0) - found.tables.length;
    return [
      h(
        "ul.found-tables",
        found.tables.map((each) => foundTable(each, choiceFor(each), found.tables.length < 4)),
      ),
      unshown > 0 && h("p.detail", `And ${counted(unshown, "more table")}, added as written.`),
      (draft.split_columns || found.tables.some((each) => each.joined_columns)) &&
        checkbox("Make a table of each column", draft.split_columns, (split_columns) =>
          Object.assign(draft, { split_columns }),
        ),
      h(
        ".field-row",
        folderField(table, draft, "Tables"),
        field(
          "Wandering monsters come from",
          select([["", "As before"], ...kept], wanderers(found), (wandering) =>
            Object.assign(draft, { wandering }),
          ),
        ),
      ),
    ];
  }

  /** @param {Preview} found */
  const fileFound = ({ name, counts, settings, tables }) => [
    h(
      "p",
      h("b", h("bdi", name || "A preparation file")),
      `: ${
        Object.entries(counts)
          .map(([kind, count]) => counted(count, NOUNS[kind] ?? kind))
          .join(", ") || "only settings"
      }.`,
    ),
    tables.map(({ label, problems }) =>
      problems.map(({ words }) => h("p.warning", `${label}: ${words}`)),
    ),
    settings.length > 0 &&
      checkbox(
        `Take its settings too: ${settings.map((name) => SETTINGS[name] ?? name.replaceAll("_", " ")).join(", ")}`,
        draft.settings,
        (wanted) => Object.assign(draft, { settings: wanted }),
      ),
  ];

  /** Those that the referee has neither renamed nor left out. @param {Preview} found */
  function clashes({ namesakes, tables }) {
    const settled = tables.filter(
      (each) => choiceFor(each).skip || choiceFor(each).label !== each.label,
    );
    return namesakes.filter((name) => !settled.some(({ label }) => label === name));
  }

  /** @param {string[]} namesakes */
  const namesakesFound = (namesakes) =>
    h(
      ".stack.tight",
      { "data-field": "namesakes" },
      h(
        "p.warning",
        `This table already has ${namesakes
          .slice(0, 8)
          .map((name) => `“${name}”`)
          .join(", ")}${namesakes[8] ? " and more" : ""}.`,
      ),
      choices(
        "Namesakes",
        [
          ["replace", "Replace mine"],
          ["keep", "Keep mine"],
          ["both", "Keep both"],
        ],
        draft.namesakes,
        (namesakes) => Object.assign(draft, { namesakes }),
      ),
    );

  /** @param {Dialog} self */
  function view(self) {
    const blob = draft.pasted.trim() ? new Blob([draft.pasted]) : file;
    const reading = { encoding: draft.encoding, split_columns: draft.split_columns };
    const read = (/** @type {Blob} */ blob) => () =>
      sendFile(table, "read_preparation", blob, reading).then(({ preview }) => preview);
    // A file cannot wait in the outbox, so it is read again when the link returns.
    const offline = table.status === "offline";
    preview.ask([draft.pasted, draft.picks, reading, offline], blob ? read(blob) : false);
    const found = preview.answer;
    const skipped = found?.tables.filter((each) => choiceFor(each).skip).length ?? 0;
    const count = (found?.counts.table ?? 0) - skipped;
    const isFile = typeof found?.name === "string";
    /** @param {DragEvent} event */
    function ondrop(event) {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      take(event.dataTransfer.files[0]);
    }
    const ondragover = (/** @type {Event} */ event) => event.preventDefault();
    return h(
      "div",
      { ondragover, ondrop },
      dialogForm(
        self,
        {
          verb: isFile ? "Add it all" : count ? `Add ${counted(count, "table")}` : "Add",
          submit: () => blob && found && add(blob, found),
          disabled: preview.stale || !(isFile || count),
        },
        field(
          "Your notes",
          textInput(draft, "pasted", {
            rows: found ? 3 : 7,
            autofocus: !dropped,
            placeholder: file
              ? `Reading ${file.name}`
              : "Cellars (d6)\n1-2 2d4 goblins\n3-5 Rats (3d6)\n6 An ogre",
          }),
        ),
        field(
          "Or a file",
          filePicker(file, take),
          !found && "Markdown, text, a spreadsheet, Foundry's roll tables or a preparation file.",
        ),
        h("p.error", { role: "alert", hidden: !preview.refusal }, preview.refusal),
        encodingPicker(
          draft.encoding ??
            found?.encoding ??
            (preview.refusal.includes("encoding") ? "utf-8" : null),
          (encoding) => Object.assign(draft, { encoding }),
        ),
        found && (isFile ? fileFound(found) : tablesFound(found)),
        found?.left_out.slice(0, 5).map((words) => h("p.detail", words)),
        found && clashes(found).length > 0 && namesakesFound(clashes(found)),
      ),
    );
  }
  const dialog = openDialog("Paste your tables", view, {
    size: "wide",
    source: table,
    unsaved: true,
  });
}
