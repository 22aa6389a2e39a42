// The way in: the key decides which page this is.

/** @import { Table } from "./core/table.js" */
import { alertOnCalls } from "./alerts/alerts.js";
import { keepAwake } from "./alerts/awake.js";
import { followHostTheme, isEmbedded, isPanel, tellHost } from "./panel/host.js";
import { takeSeat } from "./start/join.js";
import { keepLinkPrompt, noteLinkKept } from "./start/keep-link.js";
import { startPage, waitingPage } from "./start/start.js";
import { ignoreDoubleTaps } from "./ui/actions.js";
import { keepInTab, keyOfTab, pageClient } from "./ui/browser.js";
import { announcements, causeOf } from "./ui/notices.js";
import { outboxView } from "./ui/outbox.js";

const ENDINGS = {
  revoked: "This link no longer works. Ask the referee for a new one.",
  deleted: "The referee has deleted this table.",
};

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const client = pageClient();

/** @param {string} key @param {{ isNew?: boolean }} [options] */
async function enter(key, options) {
  root.replaceChildren(waitingPage());
  try {
    const found = await client.request("peek", { key });
    const table = found.new_seat
      ? await takeSeat(root, client, key, found)
      : await client.join({ key });
    // The page takes a while to load on a slow line, and a second join would cut the first off.
    if (found.new_seat) root.replaceChildren(waitingPage());
    await show(table, options);
  } catch (error) {
    showStart(`${causeOf(error)}.`);
  }
}

/** @param {Table} table @param {{ isNew?: boolean }} [options] */
async function show(table, options) {
  // The referee's preview is a spectator's page in a frame, and must leave no trace.
  const previewing = window !== top && table.role === "spectator";
  const remembered = !previewing && client.keyring.remember(table.visit);
  // A new table's own dialog asks its referee to keep their link.
  const hasLink = options?.isNew || location.hash === `#${table.key}`;
  if (table.seat && hasLink) noteLinkKept(table);
  // A spectator's link is safe to show, and a television needs something to bookmark.
  if (table.role !== "spectator") keepInTab(table.key);
  const mount = await pageFor(table);
  root.replaceChildren();
  root.before(outboxView(table), announcements(table));
  if (table.seat && !hasLink) root.after(keepLinkPrompt(table, remembered));
  mount(root, table, options);

  if (table.role === "player") alertOnCalls(table);
  if (!isEmbedded && !previewing) keepAwake(table);
  tellHost("ready", { role: table.role });

  let told = -1;
  const follow = () => {
    // A player's tab may be behind their VTT when the call comes.
    const playing = table.role === "player" && !table.connection.ended;
    const count = playing ? table.callsForMe.length : 0;
    document.title = `${count ? "Your roll! " : ""}${table.settings.name} · Tableside`;
    if (count !== told) tellHost("waiting", { count });
    told = count;
    if (table.status !== "revoked" && table.status !== "deleted") return;
    if (table.status === "deleted") client.forget({ table: table.id });
    showStart(ENDINGS[table.status]);
  };
  table.addEventListener("change", follow);
  table.onLive(({ kind }) => {
    if (kind === "settings_changed" || kind === "seat_changed") client.keyring.update(table.visit);
  });
  follow();
}

/**
 * @param {Table} table
 * @returns {Promise<(root: HTMLElement, table: Table, options?: { isNew?: boolean }) => void>}
 */
async function pageFor({ role }) {
  if (role === "referee") return (await import("./referee/referee.js")).mountReferee;
  if (role === "player" || new URLSearchParams(location.search).get("as") === "player") {
    return (await import("./player/player.js")).mountPlayer;
  }
  return (await import("./dashboard/dashboard.js")).mountDashboard;
}

/** @param {string} [trouble] */
function showStart(trouble) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const left of document.querySelectorAll(".keep-link, .spoken")) left.remove();
  root.replaceChildren(startPage(client, (key) => enter(key, { isNew: true }), trouble));
}

document.documentElement.classList.toggle("is-panel", isPanel);
followHostTheme();
ignoreDoubleTaps(document.body);
// Following another link, or going back, changes the table without loading a page.
addEventListener("popstate", () => location.reload());

const key = keyOfTab();
if (key) enter(key);
else showStart();
