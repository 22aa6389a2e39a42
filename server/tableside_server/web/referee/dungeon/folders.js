// The library's folders, which fold, filter and reorder.

/**
 * @import { Listed } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 * @import { Desk } from "./item-line.js"
 */
import { store, stored } from "../../core/stored.js";
import { counted } from "../../core/words.js";
import { button, field, iconButton, textInput } from "../../ui/controls.js";
import { confirmThen, dialogForm, openDialog, openMenu } from "../../ui/dialog.js";
import { h, live } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { itemLine } from "./item-line.js";
import { libraryOf } from "./library.js";
import { openPaste } from "./paste.js";
import { openSavedFoe } from "./saved-foe.js";
import { openCopy, savePreparation } from "./transfer.js";

const FILTER_FROM = 8;
const MOST_SHOWN = 250;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Desk} desk */
export function foldersPanel(desk) {
  const { table } = desk;
  const library = libraryOf(table);
  const storedAs = `open-folders.${table.id}`;
  const opened = new Set(stored(storedAs, /** @type {string[]} */ ([])));
  const typed = { filter: "" };

  /** @param {string} folder */
  function toggle(folder) {
    if (!opened.delete(folder)) opened.add(folder);
    store(
      storedAs,
      library.folders.filter((each) => opened.has(each)),
    );
    view.redraw();
  }

  /** @param {string} folder @param {Listed[]} items @param {Listed[]} shown */
  const folderLines = (folder, items, shown) =>
    h(
      "li",
      { key: folder },
      h(
        ".row",
        button(
          [icon("chevron"), h("bdi.grow", folder), " ", h("small", items.length)],
          () => toggle(folder),
          {
            class: "quiet grow folder",
            "aria-expanded": String(shown.length > 0),
          },
        ),
        iconButton("more", `Folder ${folder}`, () => openFolderMenu(table, folder)),
      ),
      shown.length > 0 &&
        h(
          "ul.saved-list",
          shown.map((each) => itemLine(desk, each)),
        ),
      shown.length > 0 &&
        shown.length < items.length &&
        h("p.detail", `${items.length - shown.length} more: filter to find them.`),
    );

  function folders() {
    const words = plain(typed.filter).split(/\s+/).filter(Boolean);
    /** @type {Map<string, Listed[]>} */
    const found = new Map();
    for (const each of library.items) {
      const text = words.length ? plain(`${each.folder} ${each.name}`) : "";
      if (!words.every((word) => text.includes(word))) continue;
      if (!found.get(each.folder)?.push(each)) found.set(each.folder, [each]);
    }
    if (!found.size) return h("li.detail", "Nothing has that name.");
    return [...found].slice(0, MOST_SHOWN).map(([folder, items]) => {
      const most = words.length
        ? Math.ceil(MOST_SHOWN / found.size)
        : opened.has(folder) && MOST_SHOWN;
      return folderLines(folder, items, items.slice(0, most || 0));
    });
  }

  const menu = () =>
    openMenu("Preparation", [
      ["Paste tables, or open a file", () => openPaste(table)],
      ["New foe", () => openSavedFoe(table)],
      ["Save it all as a file", () => savePreparation(table)],
      ["New table from this one", () => openCopy(table)],
    ]);
  const paste = () => openPaste(table);
  const filter = { type: "search", placeholder: "Filter", "aria-label": "Filter the folders" };
  const view = live(library, () => {
    const count = library.items.length;
    return h(
      "section.folders",
      { class: count > 0 && "filled", "aria-label": "Folders", oninput: () => view.redraw() },
      h(
        ".row",
        count >= FILTER_FROM || typed.filter
          ? textInput(typed, "filter", { ...filter, class: "grow" })
          : count > 0
            ? h("h2.grow", "Folders")
            : button("Paste your tables…", paste, { class: "quiet grow" }),
        count > 0 && iconButton("plus", "Paste your tables", paste),
        iconButton("more", "Preparation", menu),
      ),
      count > 0 && h("ul.folder-list", folders()),
    );
  });
  return view;
}

/** @param {Table} table @param {string} folder */
function openFolderMenu(table, folder) {
  const library = libraryOf(table);
  const inside = () => library.items.filter((each) => each.folder === folder);
  function discard() {
    const meant = new Set(inside().map(({ item }) => item));
    const outdated = () =>
      inside().length
        ? inside().some(({ item }) => !meant.has(item)) &&
          `More has just been put in “${folder}”. Look at it before you delete it.`
        : `“${folder}” has been renamed or deleted.`;
    confirmThen(
      "Delete",
      `The ${counted(meant.size, "thing")} in “${folder}” will go too.`,
      () => table.send("discard_folder", { folder }),
      { source: library, outdated },
    );
  }
  openMenu(folder, [
    ["Rename", () => openRename(table, folder)],
    inside().length > 1 && [
      "Reorder what is in it",
      () =>
        openReorder(
          table,
          () => inside().map(({ item, name }) => [item, name]),
          (item, before) => table.send("move_item", { item, folder, before }),
        ),
    ],
    library.folders.length > 1 && [
      "Reorder the folders",
      () =>
        openReorder(
          table,
          () => library.folders.map((name) => [name, name]),
          (folder, before) => table.send("move_folder", { folder, before }),
        ),
    ],
    ["Save it as a file", () => savePreparation(table, folder)],
    ["Delete", discard],
  ]);
}

/** @param {Table} table @param {string} folder */
function openRename(table, folder) {
  const draft = { folder, name: folder };
  openDialog("Rename the folder", (dialog) =>
    dialogForm(
      dialog,
      { verb: "Rename", submit: () => table.send("rename_folder", draft) },
      field("Name", textInput(draft, "name", { required: true, maxlength: 60, autofocus: true })),
    ),
  );
}

/**
 * @param {Table} table @param {() => [id: string, name: string][]} list
 * @param {(id: string, before: string | undefined) => unknown} move
 */
function openReorder(table, list, move) {
  const view = () => {
    const things = list();
    /** @param {string} id @param {string} words @param {number} before @param {boolean} disabled */
    const arrow = (id, words, before, disabled) =>
      button(icon("chevron"), () => move(id, things[before]?.[0]), {
        class: "quiet icon-only",
        disabled,
        "aria-label": words,
      });
    return h(
      "ol.reorder",
      things.map(([id, name], place) =>
        h(
          "li.row",
          { key: id },
          h("bdi.grow", name),
          arrow(id, `Move ${name} up`, place - 1, place === 0),
          arrow(id, `Move ${name} down`, place + 2, place === things.length - 1),
        ),
      ),
    );
  };
  openDialog("Reorder", view, { source: libraryOf(table) });
}
