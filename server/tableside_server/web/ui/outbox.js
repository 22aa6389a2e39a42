// Says when the server is out of reach, and lists what waits to be sent. It floats over the
// page's title, so that no control moves when it appears.

/**
 * @import { Outgoing } from "../core/outbox.js"
 * @import { Table } from "../core/table.js"
 */
import { button } from "./controls.js";
import { h, live } from "./dom.js";
import { problemInWords } from "./problems.js";

/** @param {Table} table */
export function outboxView(table) {
  const { outbox } = table;
  const listed = () => outbox.entries.filter(({ state }) => state !== "sending");
  addEventListener("beforeunload", (event) => {
    if (listed().some(({ state }) => state === "queued")) event.preventDefault();
  });

  /** @param {Outgoing} entry */
  function line(entry) {
    const { command, state, refusal } = entry;
    // A dead link takes the page away, and with it every form that could take this back.
    const restore = table.connection.ended ? undefined : entry.restore;
    /** @param {string} verb @param {() => void} action */
    const choice = (verb, action) =>
      button(verb, action, { class: "small", "aria-label": `${verb}: ${command.label}` });
    function edit() {
      // First, since a form that cannot take it back refuses, and then it must stay here.
      restore?.();
      outbox.discard(entry);
    }
    return h(
      "li.row.top",
      { key: command.id },
      h(
        ".grow",
        h("p", command.label),
        refusal && h("p.error", problemInWords(refusal)),
        entry.awaitsNewKey && h("small", "Kept in this browser, to go with your seat's new link."),
        state === "held" &&
          h("small", `From ${new Date(command.at).toLocaleString()}. It will not go twice.`),
      ),
      state === "held" && choice("Send", () => outbox.release(entry)),
      outbox.canDiscard(entry) && [
        restore && choice("Edit", edit),
        choice("Discard", () => outbox.discard(entry)),
      ],
    );
  }

  function view() {
    const entries = listed();
    const offline = table.status === "offline" && h("b", "Offline.");
    if (!entries.length) {
      return offline && h(".outbox", h("p.outbox-head", offline, h("span", "Reconnecting…")));
    }
    const count = (/** @type {Outgoing["state"]} */ wanted) =>
      entries.filter(({ state }) => state === wanted).length;
    const [waiting, held, refused] = [count("queued"), count("held"), count("refused")];
    const undecided = held + refused;
    // One that is held may have arrived, with only its reply lost, so it is not called unsent.
    const counts = [
      waiting && `${waiting} waiting`,
      held && `${held} held`,
      refused && `${refused} not sent`,
    ];
    return h(
      "details.outbox",
      // Whatever needs a decision opens the list.
      { key: undecided, open: undecided > 0 },
      h(
        "summary.outbox-head",
        h("span", offline, " ", counts.filter(Boolean).join(", ")),
        h("span", entries.at(-1)?.command.label),
      ),
      h("ul", { "aria-label": "Outbox" }, entries.map(line)),
    );
  }
  return h(".link-status", { role: "status" }, live(table, view));
}
