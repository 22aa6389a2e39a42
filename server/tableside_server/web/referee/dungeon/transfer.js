// Preparation files on their way to the server, to the referee's disk, or to a new table.

/** @import { Table } from "../../core/table.js" */
import { Client, Refusal } from "../../core/client.js";
import { differing } from "../../core/differing.js";
import { randomHex } from "../../core/random.js";
import { storedAs } from "../../party/choices.js";
import { goToTable } from "../../ui/browser.js";
import { field, textInput } from "../../ui/controls.js";
import { dialogForm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { download, fromBase64 } from "../../ui/handover.js";
import { notify } from "../../ui/notices.js";
import { upload } from "../../ui/upload.js";

/**
 * @template {"read_preparation" | "import_preparation"} T
 * @param {Table} table @param {T} type @param {Blob} blob @param {object} options
 */
export function sendFile(table, type, blob, options) {
  if (table.status === "offline") {
    return Promise.reject(new Refusal("offline", "This needs the server. Try again once online."));
  }
  return upload(blob, (chunk) => table.request(type, { ...chunk, ...(chunk.last && options) }));
}

/** @param {Table} table @param {string} [folder] */
async function fetchPreparation(table, folder) {
  const parts = [];
  /** @type {number | null} */
  let offset = 0;
  while (offset !== null) {
    /** @type {{ data: string, next: number | null }} */
    const { data, next } = await table.request("export_preparation", { folder, offset });
    parts.push(fromBase64(data));
    offset = next;
  }
  return new Blob(parts);
}

/** @param {Table} table @param {string} [folder] */
export async function savePreparation(table, folder) {
  download(`${folder ?? table.settings.name}.toml`, [await fetchPreparation(table, folder)]);
}

/**
 * A copy takes several commands. Its token is kept until the last, so that another try, even after
 * a reload, fills the same table.
 * @typedef {{ name: string, token: string, mentioned?: boolean }} Copy
 * @param {Table} table @returns {Copy | undefined}
 */
const unfinishedCopy = (table) => table.client.store.get(storedAs(table, "copy"), undefined);

/** @param {Table} table @param {Copy | null} copy */
const keepCopy = (table, copy) => table.client.store.set(storedAs(table, "copy"), copy);

/** Say once that a copy was cut short. @param {Table} table */
export function mentionUnfinishedCopy(table) {
  const copy = unfinishedCopy(table);
  if (!copy || copy.mentioned) return;
  keepCopy(table, { ...copy, mentioned: true });
  notify(`“${copy.name}” was not finished. Choose “New table from this one” to go on.`, "alert");
}

/**
 * An import only adds, or replaces by name. So a new table's own checks, tables and rules are first
 * deleted or renamed as they were in the original.
 * @param {Table} copy @param {Table} original
 */
async function matchDefaults(copy, original) {
  for (const [item, standard] of [...copy.prepared]) {
    const kept = original.prepared.get(item);
    if (!kept) {
      await copy.request("discard", { item });
      continue;
    }
    const names = { label: kept.label, ...(kept.kind === "check" && { name: kept.name }) };
    if (Object.keys(differing(standard, names)).length === 0) continue;
    await copy.request("prepare", { item, prepared: { ...standard, ...names } });
  }
  for (const { id } of copy.settings.rules) {
    if (original.settings.rules.some((rule) => rule.id === id)) continue;
    await copy.request("delete_rule", { rule: id });
  }
}

/** @param {Table} table */
export function openCopy(table) {
  let begun = unfinishedCopy(table);
  const draft = {
    name: begun?.name ?? `${table.settings.name.slice(0, 190)} II`,
    hostKey: "",
    needsHostKey: false,
  };

  async function submit() {
    const file = await fetchPreparation(table);
    const name = draft.name.trim();
    const isFirstTry = !begun;
    begun ??= { name, token: randomHex() };
    keepCopy(table, { ...begun, mentioned: false });
    const client = new Client({ address: location.origin });
    try {
      const fields = { name: begun.name, token: begun.token, host_key: draft.hostKey || undefined };
      const { referee_key } = await client.request("create_table", fields).catch((error) => {
        // No table was made, so there is nothing to finish.
        if (isFirstTry) begun = undefined;
        keepCopy(table, begun ?? null);
        throw error;
      });
      const copy = await client.join({ key: referee_key });
      if (copy.settings.name !== name) await copy.request("configure", { name });
      await matchDefaults(copy, table);
      await sendFile(copy, "import_preparation", file, { namesakes: "replace" });
      table.client.keyring.remember(copy.visit);
      keepCopy(table, null);
      goToTable(referee_key);
    } catch (error) {
      draft.needsHostKey ||= error instanceof Refusal && error.message.includes("host key");
      dialog.redraw();
      throw error;
    } finally {
      client.close();
    }
  }
  const dialog = openDialog("New table from this one", (self) =>
    dialogForm(
      self,
      { verb: "Open the new table", submit },
      h(
        "p",
        "It gets these checks, tables, foes, NPCs and house rules, but no players and no log.",
      ),
      begun && h("p.detail", `This finishes “${begun.name}”, which was cut short.`),
      field("Name", textInput(draft, "name", { required: true, maxlength: 200 })),
      draft.needsHostKey && field("Host key", textInput(draft, "hostKey", { type: "password" })),
    ),
  );
}
