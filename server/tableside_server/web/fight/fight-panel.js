// The referee's Fight tab: the round, the foes, and whom they attack.
/**
 * @import { Character, RefereeFoe } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { isAboutCall } from "../core/calls.js";
import { button, counterButton, field, iconButton, numberInput } from "../ui/controls.js";
import { confirmThen, dialogForm, openDialog, openMenu } from "../ui/dialog.js";
import { h, live, once } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { scrolling } from "../ui/page.js";
import { attackStrip } from "./attack-strip.js";
import { isVolley, rollerMark, volleyInWords, WHO_IS_FIRST } from "./blows.js";
import { numberNames, openFoeForm } from "./foe-form.js";
import { roundOnceSent } from "./rounds.js";
import { Targets } from "./targets.js";

/** @param {Table} table */
export function fightPanel(table) {
  /** @type {{ party?: number | null, foes?: number | null }} Typed since the last round. */
  let typed = {};
  const targets = new Targets(table, () => view.redraw());
  /** An NPC is listed once it has a weapon. */
  const attackers = () => table.ownCharacters.filter((each) => !each.npc || each.weapons.length);

  async function nextRound() {
    const modifiers = Object.entries(typed).map(([side, value]) => [side, value ?? 0]);
    const round = roundOnceSent(table) + 1;
    await table.send("next_round", { ...Object.fromEntries(modifiers), round });
    typed = {};
    view.redraw();
  }
  function round() {
    const now = table.initiative;
    /** @param {string} label @param {"party" | "foes"} side */
    const modifier = (label, side) =>
      field(
        label,
        numberInput(typed, side, {
          value: String((side in typed ? typed[side] : now?.[side].modifier || null) ?? ""),
          placeholder: "±0",
          "aria-label": `${label}: initiative modifier`,
        }),
      );
    return h(
      ".fight-round",
      h(
        ".grow",
        { role: "status" },
        h("h2", now ? `Round ${now.round}` : "Initiative"),
        h("p", now ? WHO_IS_FIRST[now.first] : "Not yet rolled"),
      ),
      modifier("Party", "party"),
      modifier("Foes", "foes"),
      button("Next round", nextRound, { class: "primary" }),
    );
  }

  const view = live(table, () => {
    const foes = /** @type {RefereeFoe[]} */ (table.foes);
    return h(
      ".stack.fight",
      round(),
      foes.length
        ? h(
            "ul.foe-list",
            foes.map((foe) => foeRow(table, foe, targets)),
          )
        : h("p.empty", "Put up foes, and players attack them from their own pages."),
      h(
        ".row.fight-actions",
        button([icon("plus"), "Put up foes"], () => openFoeForm(table)),
        (foes.length > 0 || Boolean(table.initiative)) &&
          button("End the fight", () => askToEnd(table), { class: "quiet" }),
      ),
      foes.length > 0 && targets.view(),
      foes.some(({ number }) => number > 0) &&
        attackers().length > 0 &&
        h(
          "section.stack.tight",
          h("h2", attackersHeading(table, attackers())),
          once("strip", () => attackStrip(table, attackers)),
        ),
    );
  });
  return scrolling("The fight", view);
}

/**
 * The weapons' buttons name their owners only when there are several.
 * @param {Table} table @param {Character[]} sheets
 */
function attackersHeading(table, [first, ...others]) {
  return first && !others.length ? `Attack as ${table.nameOfSheet(first)}` : "Your own characters";
}

/** @param {Table} table */
function askToEnd(table) {
  const meant = new Set(table.foes.map(({ id }) => id));
  const outdated = () =>
    table.foes.some(({ id }) => !meant.has(id)) &&
    "New foes have just been put up. Look at them before you end the fight.";
  confirmThen(
    "End the fight",
    "The foes come down, and the rounds start again from 1.",
    () => table.send("end_encounter", { foes: [...meant] }, { label: "End the fight" }),
    { source: table, outdated },
  );
}

/** @param {Table} table @param {RefereeFoe} foe @param {Targets} targets */
function foeRow(table, foe, targets) {
  const { id, name, number, attacks, damage, morale } = foe;
  /** @param {object} [fields] */
  const attack = (fields) =>
    table.send(
      "foes_attack",
      { foe: id, targets: targets.inTurn(id), ...fields },
      { label: `Attack by ${name}` },
    );
  /** @param {object} [fields] */
  const checkMorale = (fields) =>
    table.send("check_morale", { foe: id, ...fields }, { label: `Morale of ${name}` });
  /** @param {"minus" | "plus"} sign @param {string} label @param {number} fallen */
  const count = (sign, label, fallen) =>
    counterButton(sign, label, () => table.send("edit_foe", { foe: id, fallen }, { label }));
  const menu = () =>
    openMenu(name, [
      number > 0 && [
        "Attack with fewer, or a modifier",
        () => askForModifier("Attack", attack, number),
      ],
      morale !== null && [
        "Check morale with a modifier",
        () => askForModifier("Check morale", checkMorale),
      ],
      ["Change them", () => openFoeForm(table, foe)],
      ["Take them out", () => table.send("remove_foe", { foe: id }, { label: `Take out ${name}` })],
    ]);
  const numbers = [
    `AC ${foe.armour_class}`,
    `${numberNames(table).attack} ${foe.attack}`,
    attacks > 1 && !damage.includes("/") ? `${attacks} × ${damage}` : damage,
    morale !== null && `Morale ${morale}`,
  ];
  return h(
    "li.foe",
    { key: id, class: !number && "fallen" },
    h(".foe-name", h("bdi.name", name), h("small", numbers.filter(Boolean).join(" · "))),
    h(
      ".row.foe-number",
      count("minus", `One fewer of ${name}`, 1),
      h("b", number),
      count("plus", `One more of ${name}`, -1),
    ),
    h(
      ".row",
      button("Attack", () => attack(), { disabled: !number, "aria-label": `Attack by ${name}` }),
      button("Morale", () => checkMorale(), {
        disabled: morale === null || !number,
        "aria-label": `Morale of ${name}`,
      }),
      iconButton("more", `More for ${name}`, menu),
    ),
    h("p.foe-news", { role: "status" }, latestNews(table, id)),
  );
}

/**
 * The foe's last attack or morale check, since the log may be in another tab.
 * @param {Table} table @param {string} foe
 */
function latestNews({ log }, foe) {
  const event = log.events.findLast((e) => e.kind === "rolled" && e.character.startsWith(foe));
  const call = event && isAboutCall(event) && log.calls.get(event.call);
  if (!call) return "";
  // Last round's news would pass for this round's, and its damage be taken twice.
  if (log.events.findLast((e) => e === event || e.kind === "round_began") !== event) return "";
  return isVolley(call) ? volleyInWords(call) : [...call.rollers.values()].map(rollerMark);
}

/**
 * @param {string} verb @param {(fields: object) => unknown} send
 * @param {number} [most] How many could take part.
 */
function askForModifier(verb, send, most) {
  const draft = { number: most, modifier: null };
  const submit = () => send({ ...draft, modifier: draft.modifier ?? 0 });
  openDialog(verb, (dialog) =>
    dialogForm(
      dialog,
      { verb, submit },
      h(
        ".row",
        most !== undefined &&
          field("How many", numberInput(draft, "number", { min: 1, max: most })),
        field("Modifier", numberInput(draft, "modifier", { min: -20, max: 20, placeholder: "±0" })),
      ),
    ),
  );
}
