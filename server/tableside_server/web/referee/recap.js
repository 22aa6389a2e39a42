// "Behind the screen": an evening's recap, and showing the players what was kept from them.

/**
 * @import { Replies } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Secret } from "./secrets.js"
 * @typedef {{ evening?: string, scope?: string }} Scope
 */
import { Refusal } from "../core/refusal.js";
import { counted, percent, toTenths } from "../core/words.js";
import { revealWarning } from "../fight/blows.js";
import { eveningPicker } from "../log/evenings.js";
import { openExport } from "../log/export.js";
import { button, inputOf } from "../ui/controls.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Latest } from "../ui/latest.js";
import { secretsIn } from "./secrets.js";
import { openShow } from "./show.js";

/** @type {Record<string, string>} */
const SCOPES = { between: "Outside any evening", all: "The whole log" };

/** @param {Table} table */
export function openRecap(table) {
  /** `pages` has the cursor after which each page but the first begins. */
  const shown = { choice: "", pages: /** @type {string[]} */ ([]) };
  const redraw = () => dialog.redraw();
  const evenings = eveningPicker(table, "The latest evening", redraw, Object.entries(SCOPES));
  /** @type {Latest<Replies["recap"]>} */
  const recap = new Latest(redraw);
  /** @type {Set<string>} */
  const picked = new Set();

  /** @param {string} choice @param {string[]} pages */
  function turnTo(choice, pages = []) {
    Object.assign(shown, { choice, pages });
    picked.clear();
    redraw();
  }

  /** @param {Secret} secret */
  function line({ id, label, card }) {
    const oninput = (/** @type {Event} */ event) => {
      if (inputOf(event).checked) picked.add(id);
      else picked.delete(id);
    };
    const tick = h("input", {
      type: "checkbox",
      checked: picked.has(id),
      oninput,
      "aria-label": `Pick ${label}`,
    });
    const abridged = recap.answer?.abridged.includes(id);
    return h(
      "li.row",
      { key: id },
      h("label.pick", tick),
      h(".grow", card(), abridged && h("p.detail", "The rest of its rolls are in the log.")),
    );
  }

  /** @param {Replies["recap"]} answer */
  function pager({ more, after }) {
    const { choice, pages } = shown;
    if (!more && !pages.length) return undefined;
    const [earlier, later] = [pages.slice(0, -1), [...pages, after ?? ""]];
    return h(
      ".row",
      button("Earlier", () => turnTo(choice, earlier), { disabled: recap.stale || !pages.length }),
      button("Later", () => turnTo(choice, later), { disabled: recap.stale || !more }),
    );
  }

  function view() {
    const { choice, pages } = shown;
    const scope = choice in SCOPES ? { scope: choice } : { evening: choice || undefined };
    const lastRoll = table.log.events.findLast((event) => "call" in event || "roll" in event);
    recap.ask([shown, lastRoll?.cursor], () =>
      table.request("recap", { ...scope, after: pages.at(-1) }),
    );
    const answer = recap.current;
    if (!answer) return h("p.empty", recap.refusal || "Looking behind the screen…");
    const { left, elsewhere, evening } = answer;
    const secrets = secretsIn(table, answer.secrets);
    const chosen = secrets.map(({ id }) => id).filter((id) => picked.has(id));
    const pinned = evening ? { evening: evening.id } : scope;
    // A secret on another page, or one that is cut short here, could be about any foe.
    const allInSight = secrets.length === left && !answer.abridged.length;
    const warning = allInSight && !secrets.some((s) => s.warning()) ? "" : revealWarning(table);
    const confirmAll = () =>
      confirmThen(
        "Reveal them all",
        `Everyone will see ${counted(left, "secret")}. Your notes stay yours. ${warning}`,
        async () => {
          await revealAll(table, pinned, left, pages.length ? undefined : answer);
          turnTo(choice);
        },
      );
    return [
      evenings(choice, turnTo),
      summary(table, answer, SCOPES[choice]),
      h(
        ".row",
        h("h3.grow", `Still secret: ${left ? left.toLocaleString("en") : "none"}`),
        left > 0 && button("Start the closing show", () => openShow(table, pinned)),
      ),
      warning && h("p.detail.warning", warning),
      h("ul.stack.tight", secrets.map(line)),
      !left && !elsewhere && h("p.empty", "Nothing is left behind the screen."),
      pager(answer),
      elsewhere > 0 &&
        h(
          "p.row",
          h("span.grow.detail", `Other times hold ${counted(elsewhere, "more secret")}.`),
          button("Show the whole log", () => turnTo("all")),
        ),
      h(
        ".dialog-foot",
        button("Export", () => openExport(table, evening?.id)),
        button("Reveal all", confirmAll, { disabled: !left }),
        button(`Reveal ${chosen.length} picked`, () => reveal(table, chosen), {
          class: "primary",
          disabled: !chosen.length,
        }),
      ),
    ];
  }
  const dialog = openDialog("Behind the screen", view, { size: "wide", source: table });
}

/**
 * Reveal the oldest `count` secrets a page at a time, and so none made since the referee agreed.
 * @param {Table} table @param {Scope} scope @param {number} count
 * @param {Replies["recap"]} [firstPage] The one that the referee is looking at.
 */
async function revealAll(table, scope, count, firstPage) {
  let page = firstPage ?? (await table.request("recap", scope));
  let left = count;
  while (true) {
    const ids = secretsIn(table, page.secrets)
      .map(({ id }) => id)
      .slice(0, left);
    await reveal(table, ids);
    left -= ids.length;
    if (!page.more || !left) return;
    page = await table.request("recap", { ...scope, after: page.after });
  }
}

/** @param {Table} table @param {string[]} ids */
async function reveal(table, ids) {
  if (!ids.length) return;
  try {
    await table.request("reveal_many", { ids, skip_public: true });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "limit" && ids.length > 1)) throw error;
    await reveal(table, ids.slice(0, ids.length / 2));
    await reveal(table, ids.slice(ids.length / 2));
  }
}

/** @param {Table} table @param {Replies["recap"]} recap @param {string} [scope] */
function summary(table, { evening, counts, stats }, scope = SCOPES.all) {
  const tallies = {
    Checks: counts.checks,
    "Free rolls": counts.free_rolls,
    Turns: counts.turns,
    Revealed: counts.revealed,
  };
  const [upset] = stats.unlikely;
  return h(
    "section.recap.stack.tight",
    h("h3", evening?.name ?? scope),
    h(
      "dl.tallies",
      Object.entries(tallies).map(([what, count]) => h("div", h("dt", what), h("dd", count))),
    ),
    h(
      "ul.detail",
      Object.entries(stats.characters).map(([id, { name, rolls, successes, expected }]) =>
        h(
          "li",
          h("bdi.name", table.nameToday(id, name)),
          ` rolled ${counted(successes, "success", "successes")} in ${rolls}; the odds promised about ${toTenths(expected)}.`,
        ),
      ),
    ),
    upset &&
      h(
        "p.detail",
        `Least likely, at ${percent(upset.chance)}: ${upset.success ? "success" : "failure"} for ${upset.name} in “${upset.label}”.`,
      ),
  );
}
