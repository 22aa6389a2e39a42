// The tabs of Settings that one Save covers. Each edits its part of the settings in place.

/**
 * @import { Child } from "../../../ui/dom.js"
 * @import { Edited } from "./edits.js"
 * @typedef {(edited: Edited, redraw: () => void) => Child} Section
 */
import {
  checkbox,
  field,
  listEditor,
  numberInput,
  select,
  textInput,
} from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";

const NAME = { required: true, maxlength: 60, pattern: ".*\\S.*" };
const COUNT = { required: true, min: 1, max: 1000 };

/** @type {Section} */
export function tableSection(edited) {
  /** @param {"explode" | "physical_dice"} name @param {string} label @param {string} hint */
  const flag = (name, label, hint) =>
    checkbox([label, h("small", hint)], edited[name], (on) => Reflect.set(edited, name, on));
  /** @param {"d6_rule" | "dialect"} name @param {Record<string, string>} options */
  const oneOf = (name, options) =>
    select(Object.entries(options), edited[name], (value) => Reflect.set(edited, name, value));
  return [
    field("The table's name", textInput(edited, "name", { required: true, maxlength: 200 })),
    flag(
      "explode",
      "Pools explode",
      "Each original six adds one die. Any check can say otherwise.",
    ),
    flag(
      "physical_dice",
      "Players may roll real dice",
      "They type in the faces, on checks whose dice they may see.",
    ),
    field(
      "The one-die rule to offer first",
      oneOf("d6_rule", { d6: "d6: roll low", target5: "Target 5: roll high" }),
    ),
    field(
      "Dice notation",
      oneOf("dialect", { common: "No dialect", roll20: "Roll20", foundry: "Foundry" }),
      "Without a dialect, a form that the two read differently is refused with both readings.",
    ),
  ];
}

/** @type {Section} */
export function ladderSection({ ladder }, redraw) {
  return [
    h("p.detail", "The pool's rungs, from the easiest. Past rolls keep the ladder that they had."),
    listEditor(
      ladder,
      {
        noun: "rung",
        field: "ladder",
        most: 12,
        blank: () => ({ name: "", dice: 1, fits: "" }),
        redraw,
      },
      (rung, label) =>
        h(
          ".row.wrap.grow",
          textInput(rung, "name", { ...label("Name"), ...NAME, class: "short" }),
          numberInput(rung, "dice", { ...label("Dice"), ...COUNT, max: 20 }),
          textInput(rung, "fits", { ...label("Use"), maxlength: 200, class: "long" }),
        ),
    ),
  ];
}

/** @type {Section} */
export function topicsSection({ topics }, redraw) {
  return [
    h("p.detail", "What each race or class has a knack for, with commas between."),
    listEditor(
      topics,
      { noun: "race or class", most: 40, blank: () => ({ name: "", known: "" }), redraw },
      (row, label) =>
        h(
          ".row.wrap.grow",
          textInput(row, "name", { ...label("Name"), ...NAME, class: "short" }),
          textInput(row, "known", { ...label("Topics"), class: "long" }),
        ),
    ),
  ];
}

/** @type {Section} */
export function timeSection(edited, redraw) {
  return [
    h(
      ".row.top",
      field("Minutes in a turn", numberInput(edited, "turn_minutes", COUNT)),
      field("Rest one turn in every", numberInput(edited, "rest_every", COUNT)),
    ),
    h("p.detail", "The clock counts the turns already passed at this length too."),
    h("h3", "Lights, and the turns that they burn"),
    listEditor(
      edited.lights,
      { noun: "light", field: "lights", most: 12, blank: () => ({ name: "", turns: 6 }), redraw },
      (light, label) => [
        textInput(light, "name", { ...label("Name"), ...NAME }),
        numberInput(light, "turns", { ...label("Turns"), ...COUNT }),
      ],
    ),
  ];
}
