// The referee's page: the dungeon, the call form and the log, side by side or as tabs.

/**
 * @import { Table } from "../core/table.js"
 * @import { Tab } from "../ui/tabs.js"
 */
import { openAlerts } from "../alerts/settings.js";
import { tabStore } from "../core/stored.js";
import { statsPanel } from "../dashboard/stats.js";
import { fightPanel } from "../fight/fight-panel.js";
import { composer } from "../log/composer.js";
import { openExport } from "../log/export.js";
import { logView, scrollToLatest } from "../log/log-view.js";
import { openSearch } from "../log/search.js";
import { unseenWhispers } from "../log/unseen.js";
import { floatButton } from "../panel/float.js";
import { isEmbedded, isPanel } from "../panel/host.js";
import { latestResult } from "../panel/latest-result.js";
import { acceptHostParty } from "../party/host-party.js";
import { openRename } from "../party/rename.js";
import { oddsExplorer } from "../rules/explorer.js";
import { leaveTable } from "../ui/browser.js";
import { button, iconButton } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { h, live } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notify } from "../ui/notices.js";
import { masthead, scrolling } from "../ui/page.js";
import { tabs } from "../ui/tabs.js";
import { openLinks } from "./admin/links.js";
import { openSeats } from "./admin/seats.js";
import { openSettings } from "./admin/settings.js";
import { callForm } from "./call/call-form.js";
import { Draft } from "./call/draft.js";
import { clockAlerts } from "./dungeon/alerts.js";
import { dungeonPanel } from "./dungeon/dungeon.js";
import { mentionUnfinishedCopy } from "./dungeon/transfer.js";
import { endEvening, openNewEvening } from "./evening.js";
import { inbox } from "./inbox.js";
import { partyPanel } from "./party-panel.js";
import { openPreview } from "./preview.js";
import { openRecap } from "./recap.js";
import { logActions } from "./rulings.js";
import { seatRequests } from "./seat-requests.js";
import { listenForShortcuts, openShortcuts } from "./shortcuts.js";

const WIDE = matchMedia("(min-width: 1180px)");

/** @param {HTMLElement} root @param {Table} table @param {{ isNew?: boolean }} [options] */
export function mountReferee(root, table, { isNew } = {}) {
  const draft = new Draft(table, tabStore());
  const actions = logActions(table);
  const show = (/** @type {string} */ name) => panels.show(name);
  function showLog() {
    show("Log");
    scrollToLatest(log);
  }
  if (!isPanel) draft.addEventListener("sent", showLog);
  draft.addEventListener("lost-rule", () =>
    notify("The rule on the call form was deleted. Check the form before you call.", "alert"),
  );

  mentionUnfinishedCopy(table);

  const fight = fightPanel(table);
  table.addEventListener("put-up", () => show("Fight"));
  const check = callForm(table, draft);
  const dungeon = dungeonPanel(table, draft, showLog);
  const alerts = clockAlerts(table);
  const log = h(
    ".column",
    seatRequests(table),
    inbox(table, draft, () => show("Check")),
    logView(table, { actions }),
    composer(table, { onSent: showLog }),
  );

  /** @type {Tab[]} */
  const sideTabs = [
    {
      name: "Log",
      make: () => log,
      count: () => table.proposals.size + table.seatRequests.size + table.openCalls.length,
    },
    { name: "Dungeon", make: () => dungeon },
  ];
  const makePanels = () =>
    tabs(
      "Views",
      [
        {
          name: "Check",
          make: () => [isPanel && !WIDE.matches && latestResult(table, showLog), check],
        },
        { name: "Fight", make: () => fight },
        ...(WIDE.matches ? [] : sideTabs),
        {
          name: "Party",
          make: () =>
            scrolling(
              "Sheets",
              live(table, () => partyPanel(table, showLog)),
            ),
        },
        { name: "Odds", make: () => scrolling("Odds by score", oddsExplorer(table)) },
        { name: "Luck", make: () => scrolling("Statistics", statsPanel(table)) },
      ],
      { source: table },
    );
  let panels = makePanels();

  const search = () => iconButton("search", "Search the log", () => openSearch(table, actions));
  const whispers = unseenWhispers(table, showLog);
  function layOut() {
    const logHead = h(".side-head", h("h2", "The log"), search());
    root.replaceChildren(
      masthead(table, () => toolbar(table, search)),
      h(
        "main.referee",
        WIDE.matches && h("section.column", { "aria-label": "Dungeon" }, dungeon),
        panels.element,
        WIDE.matches && h("section.column", { "aria-label": "Log" }, logHead, alerts, log),
        !WIDE.matches && alerts,
        whispers,
      ),
    );
  }
  layOut();
  WIDE.addEventListener("change", () => {
    if (table.connection.ended) return;
    const shown = panels.shown();
    panels = makePanels();
    panels.show(shown);
    layOut();
  });

  listenForShortcuts(table, draft, show);
  if (isEmbedded) acceptHostParty(table);
  if (isNew) openLinks(table, { isNew });
}

/** @param {Table} table @param {() => HTMLElement} search */
function toolbar(table, search) {
  /** @type {[string, () => unknown][]} */
  const main = [
    table.evening
      ? ["End the evening", () => endEvening(table)]
      : ["Start an evening", () => openNewEvening(table)],
    ["Behind the screen", () => openRecap(table)],
    ["Preview", () => openPreview(table)],
    ["Seats", () => openSeats(table)],
    ["Settings", () => openSettings(table)],
  ];
  const menu = () =>
    openMenu("Menu", [
      ...(WIDE.matches ? [] : main),
      ["Export the log", () => openExport(table)],
      ["Change your name", () => openRename(table)],
      ["Alerts", () => openAlerts(table)],
      ["Keyboard shortcuts", openShortcuts],
      ["Go to the start page", leaveTable],
    ]);
  return [
    table.webhook === "failing" && h("span.tag.alert", "Discord failing"),
    table.webhook === "dead" && h("span.tag.alert", "Discord stopped"),
    WIDE.matches
      ? main.map(([words, action]) => button(words, action, { class: "quiet" }))
      : search(),
    button([icon("link"), "Invite"], () => openLinks(table), { key: "invite" }),
    floatButton(table),
    iconButton("menu", "Menu", menu),
  ];
}
