/**
 * @import { Seat } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */
import { counted } from "../../core/words.js";
import { presenceDot } from "../../party/sheet-card.js";
import { button, checkbox, field, form, problem, textInput } from "../../ui/controls.js";
import { confirmThen, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { linkRow } from "../../ui/handover.js";
import { attempt } from "../../ui/notices.js";
import { fetchLinks } from "./links.js";

/** @param {Table} table */
export async function openSeats(table) {
  const { origin } = await fetchLinks(table);
  /** @type {Map<string, string>} The keys made here. The server cannot show them again. */
  const keys = new Map();
  const coReferee = { name: "" };

  // A key that a co-referee has replaced since must not be handed out. One's own comes after this.
  table.onLive((event) => {
    if (event.kind !== "link_replaced") return;
    for (const seat of keys.keys())
      if (table.seats.get(seat)?.name === event.name) keys.delete(seat);
  });

  /** @param {string} seat @param {string} key */
  function showKey(seat, key) {
    keys.set(seat, key);
    dialog.redraw();
  }

  async function addReferee() {
    const { seat, key } = await table.request("add_referee", coReferee);
    coReferee.name = "";
    showKey(seat, key);
  }

  /** @param {Seat} seat */
  function line({ id, role }) {
    const name = table.nameOfSeat(id);
    const plays = table.party
      .filter(({ seat }) => seat === id)
      .map((sheet) => table.nameOfSheet(sheet));
    const relink = () =>
      confirmThen(
        "Make a new link",
        `${name} keeps the seat and its characters. The old link is cut off.`,
        async () => showKey(id, (await table.request("seat_link", { seat: id })).key),
      );
    const wayBack = table.settings.locked
      ? ""
      : " With the players' link they can sit down again, unless you lock the table.";
    const remove = () =>
      confirmThen(
        "Remove the seat",
        role === "referee"
          ? `${name} is sent away, and their link stops working.`
          : `${name} is sent away. Their characters stay, in your hands.${wayBack}`,
        () => table.send("remove_seat", { seat: id }, { label: `Remove ${name}` }),
      );
    const key = keys.get(id);
    return h(
      "li.seat.stack.tight",
      { key: id },
      h(
        ".row",
        h(
          ".grow",
          presenceDot(table, id),
          h("bdi.name", name),
          h(
            "small.byline",
            role === "referee" ? "Referee" : plays.join(", ") || "No character",
            id === table.seat && " (you)",
          ),
        ),
        id !== table.seat &&
          id !== "referee" && [
            button("New link", relink, { class: "small", "aria-label": `New link for ${name}` }),
            button("Remove", remove, { class: "small danger", "aria-label": `Remove ${name}` }),
          ],
      ),
      key && [
        linkRow(`Link for ${name}`, `${origin}/#${key}`, { masked: role === "referee" }),
        h("small", "Send it to them now: it is not shown again."),
      ],
    );
  }

  const view = () => [
    h("ul", [...table.seats.values()].map(line)),
    h("p.detail", `${counted(table.spectators ?? 0, "spectator")} watching.`),
    checkbox("Lock the table: no new players", table.settings.locked, (locked) =>
      attempt(() =>
        table.send("configure", { locked }, { label: `${locked ? "Lock" : "Unlock"} the table` }),
      ),
    ),
    form(
      { class: "stack tight" },
      addReferee,
      field(
        "A co-referee's name",
        textInput(coReferee, "name", { required: true, maxlength: 60 }),
        "They see all that you see, whispers and notes too.",
      ),
      problem(),
      h("button", "Add a co-referee"),
    ),
  ];
  const dialog = openDialog("Seats", view, { source: table });
}
