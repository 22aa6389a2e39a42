/** @import { Table } from "../core/table.js" */
import { choices } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/handover.js";
import { eveningPicker } from "./evenings.js";

/** @type {[string, string][]} */
const FORMATS = [
  ["html", "Web page"],
  ["md", "Markdown"],
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
];

/** @param {Table} table @param {string} [evening] The one to offer first. */
export function openExport(table, evening = "") {
  const draft = { format: "html", evening, size: 0 };
  const evenings = eveningPicker(table, "The whole log", () => dialog.redraw());

  async function save() {
    const { format } = draft;
    const evening = draft.evening || undefined;
    /** @type {Blob[]} */
    const pieces = [];
    /** @type {{ text: string, after: string | null, more: boolean } | undefined} */
    let piece;
    draft.size = 0;
    do {
      piece = await table.request("export", { format, evening, after: piece?.after });
      pieces.push(new Blob([piece.text]));
      draft.size += piece.text.length;
      dialog.redraw();
    } while (piece.more);
    const part =
      evening && (await table.request("evenings")).evenings.find(({ id }) => id === evening);
    download(`${table.settings.name}${part ? ` - ${part.name}` : ""}.${format}`, pieces);
  }

  const contents =
    table.role === "referee"
      ? "Your export holds your secret rolls and notes. For one to share, export from the spectators' link."
      : "The export holds what you can see in the log, and nothing more.";
  const dialog = openDialog("Export the log", (self) =>
    dialogForm(
      self,
      { verb: "Download", submit: save },
      choices("Format", FORMATS, draft.format, (format) => Object.assign(draft, { format })),
      evenings(draft.evening, (evening) => Object.assign(draft, { evening })),
      h("p", contents),
      h(
        "p.detail",
        "To check the seals offline, give JSON Lines to ",
        h("code", "tableside verify"),
        ".",
      ),
      draft.size > 0 && h("p.detail", `Fetched ${Math.ceil(draft.size / 1000)} kB…`),
    ),
  );
}
