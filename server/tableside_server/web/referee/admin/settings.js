/**
 * @import { Table } from "../../core/table.js"
 * @import { Tab } from "../../ui/tabs.js"
 * @import { Section } from "./settings/sections.js"
 */
import { Outgoing } from "../../core/outbox.js";
import { Refusal } from "../../core/refusal.js";
import { openDialog } from "../../ui/dialog.js";
import { h, live, once } from "../../ui/dom.js";
import { tabs } from "../../ui/tabs.js";
import { listed } from "../dungeon/item-line.js";
import { libraryOf } from "../dungeon/library.js";
import { deleteForm } from "./settings/delete.js";
import { discordForm } from "./settings/discord.js";
import { changesTo, editable, flawIn } from "./settings/edits.js";
import { settingsForm } from "./settings/form.js";
import { rulesTab } from "./settings/rules.js";
import { ladderSection, tableSection, timeSection, topicsSection } from "./settings/sections.js";

/** @type {Record<string, Section>} */
const SECTIONS = {
  Table: tableSection,
  Ladder: ladderSection,
  Topics: topicsSection,
  Time: timeSection,
};

/** @param {Table} table */
export function openSettings(table) {
  const { sections, unsaved } = sectionTabs(table, (name) => panels.show(name));
  const panels = tabs("Settings", [
    ...sections,
    { name: "Rules", make: () => rulesTab(table) },
    { name: "Discord", make: () => discordForm(table) },
    { name: "Delete", make: () => deleteForm(table) },
  ]);
  openDialog("Settings", () => once("tabs", () => panels.element), { size: "wide", unsaved });
}

/**
 * Tabs that edit one copy of the settings. Save, on any of them, saves the changes on all.
 * @param {Table} table @param {(tab: string) => void} show
 * @returns {{ sections: Tab[], unsaved: () => boolean }}
 */
function sectionTabs(table, show) {
  let opened = table.settings;
  let edited = editable(opened);
  let saved = JSON.stringify(edited);
  /** @type {Map<string, ReturnType<typeof live>>} */
  const views = new Map();

  /** The browser checks only the tab that is in view. */
  function requireValid() {
    for (const [name, view] of views) {
      const wrong = /** @type {HTMLInputElement | null} */ (view.querySelector("input:invalid"));
      if (!wrong) continue;
      show(name);
      wrong.reportValidity();
      throw new Refusal("invalid", `Nothing is saved yet: mend the field under ${name}.`);
    }
    const flaw = flawIn(
      edited,
      [...[...table.prepared].map(listed), ...libraryOf(table).items],
      opened,
    );
    if (flaw) throw new Refusal("invalid", flaw);
  }

  async function save() {
    requireValid();
    const sent = JSON.stringify(edited);
    const changes = changesTo(opened, edited, table.settings);
    const result = Object.keys(changes).length > 0 && (await table.send("configure", changes));
    saved = sent;
    // While the changes wait in the outbox, the form goes on showing them.
    if (result instanceof Outgoing || JSON.stringify(edited) !== sent) return result;
    opened = table.settings;
    edited = editable(opened);
    saved = JSON.stringify(edited);
    for (const view of views.values()) view.redraw();
  }

  /** @param {string} name @param {Section} section */
  function make(name, section) {
    const redraw = () => view.redraw();
    const view = live(undefined, () =>
      settingsForm(save, section(edited, redraw), h("button.primary", "Save"), "Saved."),
    );
    views.set(name, view);
    return view;
  }
  return {
    sections: Object.entries(SECTIONS).map(([name, each]) => ({
      name,
      make: () => make(name, each),
    })),
    unsaved: () => JSON.stringify(edited) !== saved,
  };
}
