// The dialog for named groups, and for who sits out the evening.

/**
 * @import { Character, NamedGroup } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */
import { Refusal } from "../../core/refusal.js";
import { listed } from "../../core/words.js";
import { button, checkbox, field, iconButton, textInput } from "../../ui/controls.js";
import { dialogForm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { rollers } from "./form-state.js";

/** @param {Table} table @param {Character[]} ticked Those with whom a new group starts. */
export function openGroups(table, ticked) {
  /** @param {NamedGroup} group */
  function groupLine(group) {
    const { name, characters } = group;
    const names = rollers({ picked: characters }, table).map((sheet) => table.nameOfSheet(sheet));
    return h(
      "li.row",
      { key: name },
      h("span.grow", h("b", name), " ", h("span.detail", listed(names))),
      iconButton("edit", `Edit ${name}`, () => openGroup(table, group)),
      iconButton("close", `Forget ${name}`, () =>
        table.send("name_group", { name, characters: [] }, { label: `Forget ${name}` }),
      ),
    );
  }

  /** @param {Character} sheet */
  function sitsOut(sheet) {
    const out = table.roster.sitting_out.includes(sheet.id);
    const name = table.nameOfSheet(sheet);
    const label = `${name} ${out ? "rejoins" : "sits out"}`;
    const toggle = () => table.send("sit_out", { character: sheet.id, out: !out }, { label });
    return button(h("bdi", name), toggle, { key: sheet.id, class: "chip", "aria-pressed": out });
  }

  const fresh = { name: "", characters: ticked.map(({ id }) => id) };
  const view = () => [
    h(
      "section.stack.tight",
      h("h3", "Named groups"),
      h("ul", table.roster.groups.map(groupLine)),
      h(
        ".row",
        button("New group", () => openGroup(table, fresh)),
      ),
    ),
    h(
      "section.stack.tight",
      { "aria-label": "Sitting out" },
      h("h3", "Sitting out"),
      h(
        "p.detail",
        "Tap a name to leave it out of the party and of groups until the evening ends.",
      ),
      h(".row.wrap", table.party.map(sitsOut)),
    ),
  ];
  openDialog("Who rolls", view, { source: table });
}

/** @param {Table} table @param {NamedGroup} group It has no name if it is new. */
function openGroup(table, group) {
  const draft = { name: group.name };
  const members = new Set(group.characters);
  const living = () => [...table.characters.values()].filter(({ retired }) => !retired);
  const same = (/** @type {string} */ name) =>
    name.toLowerCase() === draft.name.trim().toLowerCase();

  async function submit() {
    // A co-referee's change to someone who was not ticked or unticked here stands.
    const now = table.roster.groups.find(({ name }) => name === group.name) ?? group;
    const belongs = (/** @type {string} */ id) =>
      members.has(id) === group.characters.includes(id)
        ? now.characters.includes(id)
        : members.has(id);
    const characters = living()
      .map(({ id }) => id)
      .filter(belongs);
    if (!characters.length) throw new Refusal("invalid", "Tick at least one character.");
    if (table.roster.groups.some(({ name }) => name !== group.name && same(name))) {
      throw new Refusal("invalid", "name: another group has it", "name");
    }
    const saved = await table.send("name_group", { name: draft.name, characters });
    if (group.name && !same(group.name)) {
      await table.send("name_group", { name: group.name, characters: [] });
    }
    return saved;
  }

  /** @param {Character} sheet */
  const member = (sheet) =>
    checkbox(table.nameOfSheet(sheet), members.has(sheet.id), (on) =>
      on ? members.add(sheet.id) : members.delete(sheet.id),
    );
  const props = { required: true, maxlength: 60, autofocus: true, placeholder: "Front rank" };
  openDialog(group.name ? "Edit the group" : "New group", (dialog) =>
    dialogForm(
      dialog,
      { verb: "Save", submit },
      field("Name", textInput(draft, "name", props)),
      h(".members", living().map(member)),
    ),
  );
}
