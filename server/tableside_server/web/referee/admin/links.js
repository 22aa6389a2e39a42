/**
 * @import { Replies, Role } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */

import { listed } from "../../core/words.js";
import { openOwnLink } from "../../start/keep-link.js";
import { keepInTab } from "../../ui/browser.js";
import { button } from "../../ui/controls.js";
import { confirmThen, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { linkRow } from "../../ui/handover.js";
import { qrCode } from "../../ui/qr.js";
import { bridgeLinks } from "./bridges.js";
import { openOverlayBuilder, overlayLink } from "./overlay-builder.js";
import { reachNotice } from "./reach.js";

/** @type {Record<Role, string>} */
const CONSEQUENCES = {
  player: "The old link will seat no one new. Those who are seated keep their seats.",
  spectator: "Every dashboard and overlay on the old link is cut off.",
  referee: "The old link stops working everywhere. This tab carries on with the new one: keep it.",
};

/** @type {WeakMap<Table, Replies["links"]>} */
const known = new WeakMap();

/**
 * The links to hand out. The object stays up to date when any referee replaces one, and the table
 * then dispatches `change`.
 * @param {Table} table
 */
export async function fetchLinks(table) {
  const fresh = await table.request("links", { origin: location.origin });
  const links = known.get(table);
  if (links) return Object.assign(links, fresh);
  known.set(table, fresh);

  const refresh = () =>
    fetchLinks(table).then(
      () => table.dispatchEvent(new Event("change")),
      () => {}, // The link is down, and joining again refreshes them.
    );
  table.onLive(({ kind }) => kind === "link_replaced" && refresh());
  table.addEventListener("joined", () => queueMicrotask(refresh));
  return fresh;
}

/** @param {Table} table @param {{ isNew?: boolean }} [options] */
export async function openLinks(table, { isNew } = {}) {
  const links = await fetchLinks(table);

  /** @param {Role} link */
  async function replace(link) {
    if (link === "referee") {
      await table.replaceKey();
      keepInTab(table.key);
    } else await table.request("replace_link", { link });
    await fetchLinks(table);
    dialog.redraw();
  }

  /** @param {Role} link @param {string} title */
  const heading = (link, title) =>
    h(
      ".row",
      h("h3.grow", title),
      !isNew &&
        button(
          "Replace",
          () => confirmThen("Replace the link", CONSEQUENCES[link], () => replace(link)),
          {
            class: "small quiet",
            "aria-label": `Replace the ${link} link`,
          },
        ),
    );

  const spectators = () =>
    h(
      "section.stack.tight",
      heading("spectator", "Spectators and streams"),
      h("p.detail", "The dashboard, for onlookers or a television."),
      linkRow("Spectators' link", `${links.origin}/#${links.spectator_key}`),
      h(
        ".row",
        h("p.detail.grow", "The overlay, for a browser source in OBS. Neither shows a secret."),
        button("Set it up", () => openOverlayBuilder(table, links), { class: "small" }),
      ),
      linkRow("Overlay link", overlayLink(table, links)),
    );

  const view = (/** @type {import("../../ui/dialog.js").Dialog} */ self) => [
    h(
      ".invitation",
      qrCode(links.qr, "the players' link"),
      h(
        "section.stack.tight",
        heading("player", "Players"),
        h("p", "Everyone at the table scans this code, or opens this one link."),
        linkRow("Players' link", `${links.origin}/#${links.player_key}`),
        reachNotice(links.origin),
        seated(table),
        table.settings.locked && h("p.warning", "The table is locked to new players: see Seats."),
      ),
    ),
    !isNew && spectators(),
    h(
      "section.stack.tight",
      heading("referee", "Yours alone"),
      h(
        "p",
        h("b", "Keep this link somewhere safe."),
        " It is your way back from another browser, and it shows every secret.",
      ),
      linkRow("Referee's link", `${links.origin}/#${table.key}`, { masked: true }),
      h(
        ".row",
        button("Open it on another device", () => openOwnLink(table), { class: "small" }),
      ),
    ),
    // A new referee needs two links, so the rest wait behind a tap.
    isNew && h("details.explained", h("summary", "On a television or a stream"), spectators()),
    bridgeLinks(links.origin),
    isNew && h(".dialog-foot", button("To the table", self.close, { class: "primary" })),
  ];
  const dialog = openDialog(isNew ? "Your table is open" : "Invite", view, {
    size: "wide",
    source: table,
  });
}

/** @param {Table} table */
function seated(table) {
  const names = table.players.map(({ name }) => name);
  return h("p.remark", names.length ? `Seated: ${listed(names)}.` : "No one has sat down yet.");
}
