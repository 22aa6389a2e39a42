// The player's page. With a spectator's key it is the referee's read-only preview of it.

/**
 * @import { Table } from "../core/table.js"
 * @import { Actions } from "../log/entries.js"
 * @import { Dialog } from "../ui/dialog.js"
 */
import { openAlerts } from "../alerts/settings.js";
import { statsPanel } from "../dashboard/stats.js";
import { savedRollButtons } from "../dice/saved-rolls.js";
import { attackStrip } from "../fight/attack-strip.js";
import { composer } from "../log/composer.js";
import { openExport } from "../log/export.js";
import { logView, scrollToLatest } from "../log/log-view.js";
import { openSearch } from "../log/search.js";
import { unseenWhispers } from "../log/unseen.js";
import { floatButton } from "../panel/float.js";
import { actingAs, actorPicker, handoverWarning } from "../party/actor.js";
import { keptDraft } from "../party/drafts.js";
import { openPartyExport } from "../party/party-files.js";
import { openRename } from "../party/rename.js";
import { sheetCard } from "../party/sheet-card.js";
import { openNewCharacter } from "../party/sheet-form.js";
import { oddsExplorer } from "../rules/explorer.js";
import { openOwnLink } from "../start/keep-link.js";
import { leaveTable } from "../ui/browser.js";
import { clockFace, clockIsRunning } from "../ui/clock.js";
import { button, field, iconButton, textInput } from "../ui/controls.js";
import { dialogForm, openDialog, openMenu } from "../ui/dialog.js";
import { h, live } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { masthead, scrolling } from "../ui/page.js";
import { tabs } from "../ui/tabs.js";
import { dock } from "./dock.js";

/** @param {HTMLElement} root @param {Table} table */
export function mountPlayer(root, table) {
  const seated = table.role === "player";
  /** @type {Actions} */
  const actions = {
    secretRoll: ({ roll, visibility, label }) =>
      visibility !== "blind" &&
      button("Reveal", () => table.send("reveal_many", { ids: [roll] }), {
        class: "small",
        "aria-label": label ? `Reveal ${label}` : undefined,
      }),
  };
  function showLog() {
    panels.show("Table");
    scrollToLatest(root);
  }
  const summons = seated ? dock(table) : undefined;
  const panels = tabs(
    "Views",
    [
      {
        name: "Table",
        make: () => [
          live(table, () => clockStrip(table)),
          logView(table, { actions }),
          live(table, () => quickRolls(table, showLog)),
        ],
      },
      {
        name: "Party",
        make: () =>
          scrolling(
            "Sheets",
            live(table, () => sheets(table, showLog)),
          ),
      },
      { name: "Odds", make: () => scrolling("Odds by score", oddsExplorer(table)) },
      { name: "Luck", make: () => scrolling("Statistics", statsPanel(table)) },
    ],
    { onShow: summons?.putAway },
  );
  const propose = () => button("Propose", () => openProposal(table, showLog));

  root.append(
    h(
      ".player.column",
      masthead(table, () => [
        iconButton("search", "Search the log", () => openSearch(table, actions)),
        seated && floatButton(table),
        seated && iconButton("menu", "Menu", () => openPlayerMenu(table)),
      ]),
      h(
        "main.column",
        panels.element,
        summons && [
          summons.element,
          attackStrip(table, () => table.ownCharacters),
          composer(table, { extra: propose, onSent: showLog }),
        ],
      ),
      seated && unseenWhispers(table, showLog),
    ),
  );
}

/** @param {Table} table */
function clockStrip(table) {
  return clockIsRunning(table) && h(".clock-strip", clockFace(table));
}

/** The saved rolls of whoever is acting, for a fight. @param {Table} table @param {() => void} onRolled */
function quickRolls(table, onRolled) {
  const rolls = savedRollButtons(table, actingAs(table), onRolled);
  if (!rolls.length) return undefined;
  const group = { role: "group", "aria-label": "Saved rolls" };
  return h(".quick-rolls.row.sideways", group, rolls);
}

/** @param {Table} table @param {() => void} onRolled */
function sheets(table, onRolled) {
  const own = table.ownCharacters;
  const others = table.party.filter((sheet) => !own.includes(sheet));
  return h(
    ".stack",
    table.role === "player" && [
      h("h2", "Yours"),
      own.length > 0 &&
        h(
          "ul.sheets",
          own.map((sheet) => sheetCard(table, sheet, onRolled)),
        ),
      table.settings.sheets_locked
        ? h("p.detail", "The referee has locked the sheets.")
        : button([icon("plus"), "New character"], () => openNewCharacter(table)),
    ],
    h("h2", { key: "others" }, "Companions"),
    others.length
      ? h(
          "ul.sheets",
          { key: "others" },
          others.map((sheet) => sheetCard(table, sheet)),
        )
      : h("p.empty", "No one else has a character yet."),
  );
}

/** @param {Table} table @param {() => void} onSent */
function openProposal(table, onSent) {
  const kept = keptDraft(table, "proposal", { text: "" });
  const draft = kept.value;
  async function submit() {
    const sent = await table.send("propose", { ...draft, character: actingAs(table)?.id });
    onSent();
    return sent;
  }
  let proposer = actingAs(table);
  function handover() {
    const warning = handoverWarning(table, proposer);
    if (!warning) proposer = actingAs(table);
    return warning && h("p.error", { role: "status" }, warning);
  }
  const words = {
    required: true,
    maxlength: 500,
    autofocus: true,
    placeholder: "I lever the lid with my spear",
  };
  /** @param {Dialog} dialog */
  const view = (dialog) =>
    dialogForm(
      dialog,
      { verb: "Ask the referee", submit, kept },
      field(
        "What do you try, and how?",
        textInput(draft, "text", words),
        "Only the referee sees this, until it becomes a check. A good approach makes a check easier.",
      ),
      actorPicker(table),
      handover(),
    );
  openDialog("Propose an action", view, { source: table });
}

/** @param {Table} table */
function openPlayerMenu(table) {
  openMenu(table.nameOfSeat(table.seat), [
    ["Change your name", () => openRename(table)],
    ["Play on another device", () => openOwnLink(table)],
    ["Alerts", () => openAlerts(table)],
    ["Export the log", () => openExport(table)],
    ["Export the party", () => openPartyExport(table)],
    ["Go to the start page", leaveTable],
  ]);
}
