/**
 * @import { Client } from "../core/client.js"
 * @import { Visit } from "../core/keyring.js"
 * @import { Child } from "../ui/dom.js"
 */

import { randomHex } from "../core/random.js";
import { Refusal } from "../core/refusal.js";
import { capital } from "../core/words.js";
import { goToTable, keyOfTab, leaveTable } from "../ui/browser.js";
import { button, field, form, iconButton, problem, textInput } from "../ui/controls.js";
import { confirmThen } from "../ui/dialog.js";
import { diceRow } from "../ui/dice.js";
import { h, live } from "../ui/dom.js";

/**
 * The frame of every page that comes before a table.
 * @param {string} title @param {Child[]} children
 */
export function frontPage(title, ...children) {
  const dice = [4, 2, 5].map((face) => ({ sides: 6, face }));
  const emblem = h(".emblem", { "aria-hidden": true }, diceRow(dice));
  return h("main.front", h(".title-page", emblem, h("h1", h("bdi", title)), children));
}

/** The stylesheet holds it back for a few seconds. */
const slowNote = () => h("p.slow", "The server is not answering yet. Still trying…");

export function waitingPage() {
  return frontPage("Tableside", h("p.empty", { role: "status" }, "Laying the table…"), slowNote());
}

/**
 * @param {Client} client
 * @param {(refereeKey: string) => void} onOpened
 * @param {string} [trouble] Why a link led here instead of to a table.
 */
export function startPage(client, onOpened, trouble) {
  if (trouble) {
    return frontPage(
      "The door is shut",
      h("p.motto", { role: "alert" }, trouble),
      button("Go to the start page", leaveTable, { class: "primary large" }),
      pastTables(client, keyOfTab()),
    );
  }
  return frontPage(
    "Tableside",
    h(
      "p.motto",
      "The referee calls a check, the players roll, and the difficulty stays behind the screen.",
    ),
    newTableForm(client, onOpened),
    h(
      "p.detail",
      "Here to play? Open the link that your referee gives you. No one needs an account.",
    ),
    pastTables(client),
  );
}

/** @param {Client} client @param {(refereeKey: string) => void} onOpened */
function newTableForm(client, onOpened) {
  const draft = { name: "", hostKey: "", needsHostKey: false, sending: false };

  async function create() {
    const fields = { name: draft.name.trim(), host_key: draft.hostKey || undefined };
    draft.sending = true;
    view.redraw();
    try {
      const keys = await client.request("create_table", { ...fields, token: randomHex() });
      onOpened(keys.referee_key);
    } catch (error) {
      if (error instanceof Refusal && error.message.includes("host key")) draft.needsHostKey = true;
      throw error;
    } finally {
      draft.sending = false;
      view.redraw();
    }
  }

  const name = {
    required: true,
    maxlength: 200,
    autofocus: true,
    placeholder: "The Barrow of the Pale King",
  };
  const view = live(undefined, () =>
    form(
      { class: "stack" },
      create,
      field("Name your table", textInput(draft, "name", name)),
      draft.needsHostKey &&
        field(
          "Host key",
          textInput(draft, "hostKey", { type: "password", required: true }),
          "Whoever runs this server can give it to you.",
        ),
      problem(),
      h("button.primary.large", "Open the table"),
      draft.sending && slowNote(),
    ),
  );
  return view;
}

/** @param {Client} client @param {string} [shut] A key that has just failed. */
function pastTables(client, shut) {
  const visits = () => client.keyring.visits().filter(({ key }) => key !== shut);

  /** @param {Visit} visit */
  function askToForget(visit) {
    const loss = `This browser will no longer have the ${visit.role}'s link to ${visit.name}. The table itself stays.`;
    confirmThen("Forget", loss, () => {
      client.forget(visit);
      view.redraw();
    });
  }

  /** A button, since a link would show its key on hover. @param {Visit} visit */
  const line = (visit) =>
    h(
      "li.row",
      { key: `${visit.table} ${visit.seat}` },
      button(
        [
          h("b", visit.name),
          h(
            "small",
            [...new Set([capital(visit.role), visit.seatName])].filter(Boolean).join(" · "),
          ),
        ],
        () => goToTable(visit.key),
        { class: "visit" },
      ),
      iconButton("close", `Forget ${visit.name} as ${visit.role}`, () => askToForget(visit)),
    );
  const view = live(
    undefined,
    () =>
      visits().length > 0 &&
      h("section.visits", h("h2", "Your tables"), h("ul", visits().map(line))),
  );
  return view;
}
