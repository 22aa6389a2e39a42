/**
 * @import { Log } from "../core/log.js"
 * @import { Table } from "../core/table.js"
 * @import { Actions } from "./entries.js"
 */
import { select, textInput } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, once } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { eveningPicker } from "./evenings.js";
import { logView } from "./log-view.js";

/** @type {[string, string][]} The kinds of event, and what they are called together. */
const KINDS = [
  ["", "Any kind"],
  ["called rolled revealed overruled voided unvoided cancelled concluded told", "Checks"],
  ["dice_rolled dice_revealed", "Free dice and tables"],
  ["said", "Chat"],
  ["noted", "Notes"],
  ["proposed answered", "Proposals"],
  ["character_added character_changed character_removed", "Characters"],
  ["foes_changed round_began", "Foes and rounds"],
  ["clock_changed", "The clock"],
];
/** @type {[string, string][]} */
const OUTCOMES = [
  ["", "Any outcome"],
  ["success", "Success"],
  ["failure", "Failure"],
  ["void", "Void"],
];

/** @param {Table} table @param {Actions} [actions] */
export function openSearch(table, actions) {
  const draft = { text: "", character: "", kinds: "", outcome: "", evening: "" };
  const redraw = () => dialog.redraw();
  const evenings = eveningPicker(table, "Any evening", redraw);
  /** @type {Latest<{ log: Log, key: string }>} */
  const found = new Latest(redraw);

  /** @param {object} filters */
  async function search(filters) {
    const log = table.search(filters);
    const key = JSON.stringify(filters);
    // The server looks through a bounded stretch at a time.
    do await log.loadEarlier();
    while (log.more && !log.events.length && key === JSON.stringify(currentFilters()));
    return { log, key };
  }

  const currentFilters = () => ({
    text: draft.text.trim() || undefined,
    character: draft.character || undefined,
    kinds: draft.kinds.split(" ").filter(Boolean),
    outcome: draft.outcome || undefined,
    evening: draft.evening || undefined,
  });

  /** @param {keyof typeof draft} name @param {string} label @param {[string, string][]} options */
  const filter = (name, label, options) =>
    select(options, draft[name], (value) => Reflect.set(draft, name, value), {
      "aria-label": label,
    });

  function view() {
    const filters = currentFilters();
    found.ask(filters, () => search(filters));
    const answer = found.current;
    /** @type {[string, string][]} */
    const characters = [...table.characters.values()].map((each) => [
      each.id,
      table.nameOfSheet(each),
    ]);
    const words = { maxlength: 200, autofocus: true, placeholder: "Words to find" };
    return [
      textInput(draft, "text", { ...words, "aria-label": "Words to find" }),
      h(
        ".filters",
        filter("character", "Character", [["", "Anyone"], ...characters]),
        filter("kinds", "Kind", KINDS),
        filter("outcome", "Outcome", OUTCOMES),
        evenings(draft.evening, (evening) => Object.assign(draft, { evening })),
      ),
      h(
        ".found.column",
        { "aria-busy": found.stale },
        answer
          ? once(answer.key, () =>
              logView(table, { actions, source: () => answer.log, empty: "Nothing matches." }),
            )
          : h("p.empty", found.refusal || "Searching…"),
      ),
    ];
  }
  const dialog = openDialog("Search the log", view, { size: "wide" });
}
