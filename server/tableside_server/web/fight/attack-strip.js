// An attack in two taps: a weapon, then a foe. The weapon stays in hand for the next one.
/**
 * @import { Character, VisibleFoe } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @typedef {{ key: string, sheet: Character, weapon?: string }} Arm
 */
import { foeInWords, signed } from "../core/words.js";
import { actingAs } from "../party/actor.js";
import { button, select } from "../ui/controls.js";
import { h, live } from "../ui/dom.js";

/** @type {[string, string][]} */
const MODIFIERS = [4, 3, 2, 1, 0, -1, -2, -3, -4].map((n) => [String(n), n ? signed(n) : "±0"]);

/**
 * Shown while foes are up and `attackers` has someone.
 * @param {Table} table @param {() => Character[]} attackers
 */
export function attackStrip(table, attackers) {
  const picked = { arm: "", modifier: "0" };

  /** @param {Partial<typeof picked>} change */
  function pick(change) {
    Object.assign(picked, change);
    view.redraw();
  }

  /** @param {Arm} arm @param {VisibleFoe} foe */
  async function attack({ sheet, weapon }, foe) {
    const { modifier } = picked;
    const fields = { character: sheet.id, foe: foe.id, weapon, modifier: Number(modifier) };
    // A bonus is for one attack: it must not linger into the next, unless this one is refused.
    pick({ modifier: "0" });
    const verb = attackers().length > 1 ? `${table.nameOfSheet(sheet)}: attack` : "Attack";
    await table.request("attack", fields, { label: `${verb} ${foe.name}` }).catch((error) => {
      pick({ modifier });
      throw error;
    });
  }

  const view = live(table, () => {
    const sheets = attackers();
    const arms = sheets.flatMap(armsOf);
    const held =
      arms.find(({ key }) => key === picked.arm) ??
      arms.find(({ sheet }) => sheet.id === actingAs(table)?.id) ??
      arms[0];
    if (!held || !table.foes.some(({ number }) => number > 0)) return undefined;
    const armButton = (/** @type {Arm} */ arm) => {
      const words = [sheets.length > 1 && table.nameOfSheet(arm.sheet), arm.weapon].filter(Boolean);
      const props = { key: arm.key, "aria-pressed": arm === held };
      return button(words.join(": ") || "Any weapon", () => pick({ arm: arm.key }), props);
    };
    // The fallen keep their place, so that no button moves under a finger.
    const foeButton = (/** @type {Character} */ sheet, /** @type {VisibleFoe} */ foe) =>
      button(h("bdi", foeInWords(foe)), () => attack(held, foe), {
        key: `${sheet.id} ${foe.id}`,
        hidden: sheet !== held.sheet,
        class: "primary attack-button",
        disabled: !foe.number,
        "aria-label": `Attack ${foeInWords(foe)}`,
      });
    // A button takes no tap while its attack waits, so each attacker has buttons of their own.
    const foeButtons = sheets.flatMap((sheet) => table.foes.map((foe) => foeButton(sheet, foe)));
    return h(
      ".attack-strip",
      h(
        ".row",
        h(".row.sideways.grow", { role: "group", "aria-label": "Weapon" }, arms.map(armButton)),
        select(MODIFIERS, picked.modifier, (modifier) => pick({ modifier }), {
          "aria-label": "Modifier to hit",
        }),
      ),
      h(".row.sideways", { role: "group", "aria-label": "Foes" }, foeButtons),
    );
  });
  return view;
}

/** @param {Character} sheet @returns {Arm[]} */
function armsOf(sheet) {
  const weapons = sheet.weapons.length ? sheet.weapons.map(({ name }) => name) : [undefined];
  return [...new Set(weapons)].map((weapon) => ({ key: `${sheet.id} ${weapon}`, sheet, weapon }));
}
