/** @import { Child } from "./dom.js" */

import { randomHex } from "../core/random.js";
import { h, live } from "./dom.js";

/**
 * A panel is made when it is first shown, and then kept. `count` is a badge on its tab.
 * @typedef {{ name: string, make: () => Child, count?: () => number }} Tab
 */

/**
 * @param {string} label @param {Tab[]} list
 * @param {{ source?: EventTarget, onShow?: () => void }} [options] `source` changes the badges.
 */
export function tabs(label, list, { source, onShow } = {}) {
  const prefix = randomHex(4);
  const panels = list.map(({ name }, place) =>
    h(".panel", { role: "tabpanel", id: `${prefix}-${place}`, "aria-label": name }),
  );
  let current = 0;

  /** @param {number} place */
  function choose(place) {
    current = (place + list.length) % list.length;
    panels.forEach((panel, each) => {
      panel.hidden = each !== current;
      if (panel.hidden || panel.hasChildNodes()) return;
      panel.append(...h("div", list[each]?.make()).childNodes);
    });
    strip.redraw();
    onShow?.();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key }) {
    const place = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[key];
    if (place === undefined) return;
    choose(place);
    strip.querySelectorAll("button")[current]?.focus();
  }

  const tab = (/** @type {Tab} */ { name, count }, /** @type {number} */ place) =>
    h(
      "button",
      {
        type: "button",
        role: "tab",
        tabindex: place === current ? 0 : -1,
        "aria-selected": place === current,
        "aria-controls": `${prefix}-${place}`,
        onclick: () => choose(place),
      },
      name,
      Boolean(count?.()) && h("span.count", count?.()),
    );
  const strip = live(source, () =>
    h(".tablist", { role: "tablist", "aria-label": label, onkeydown }, list.map(tab)),
  );
  choose(0);

  return {
    element: h(".tabs", strip, panels),
    shown: () => list[current]?.name ?? "",
    /** Show the tab of that name, if there is one. @param {string} name */
    show(name) {
      const place = list.findIndex((each) => each.name === name);
      if (place >= 0) choose(place);
    },
  };
}
