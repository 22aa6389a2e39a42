/** @import { Table } from "../core/table.js" */
import { field, textInput } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";

/** Change the name of one's own seat. @param {Table} table */
export function openRename(table) {
  const draft = { name: table.seats.get(table.seat ?? "")?.name ?? "" };
  const isTaken = () =>
    [...table.seats.values()].some(
      ({ id, name }) => id !== table.seat && name.toLowerCase() === draft.name.trim().toLowerCase(),
    );
  openDialog("Your name", (dialog) =>
    dialogForm(
      dialog,
      { verb: "Save", submit: () => table.send("rename", draft) },
      field(
        "Name",
        textInput(draft, "name", { required: true, maxlength: 60, autofocus: true }),
        isTaken()
          ? "Someone here has that name. Another would be easier to whisper to."
          : undefined,
      ),
    ),
  );
}
