// The live charts. The server counts the figures, from what this viewer may see.
/**
 * @import { Figures, Luck, Replies, Upset } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Child } from "../ui/dom.js"
 */
import { counted, decimal, percent, toTenths } from "../core/words.js";
import { die } from "../ui/dice.js";
import { h, live } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Latest } from "../ui/latest.js";

const KINDS_OF_DIE_CHARTED = 2;
const ROWS_IN_ONE_COLUMN = 7;
const MOST_ROWS = 24;

/** @param {Table} table */
export function statsPanel(table) {
  table.followStats();
  /** @type {Latest<Replies["evenings"]>} */
  const past = new Latest(() => view.redraw());
  const view = live(table, () => {
    past.ask(table.evening, !table.evening && (() => table.request("evenings")));
    const ended = past.answer?.evenings.at(-1);
    return [
      statsCharts(table, table.stats),
      ended &&
        h("p.chart-key", `For “${ended.name}”, which is over. The next evening starts afresh.`),
    ];
  });
  return view;
}

/** @param {Table} table @param {Figures | undefined} figures */
function statsCharts(table, figures) {
  const { characters = {}, faces = {}, unlikely = [] } = figures ?? {};
  /** @param {string} title @param {Child[]} parts @param {string} empty */
  const chart = (title, parts, empty) =>
    h(
      ".chart",
      h("h2", title),
      parts.length ? parts : h("p.chart-empty", figures ? empty : "Counting…"),
    );
  return h(
    ".charts",
    { class: Object.keys(characters).length > ROWS_IN_ONE_COLUMN && "large-party" },
    chart("Luck", luckChart(table, characters), "A check counts here once its odds are known."),
    chart("Faces", faceCharts(faces), "No dice have been seen yet."),
    chart("Against the odds", upsetList(unlikely), "No check has gone against the odds yet."),
  );
}

/** @param {Table} table @param {Record<string, Luck>} characters */
function luckChart(table, characters) {
  const all = Object.entries(characters);
  const rows = all.sort(([, a], [, b]) => b.rolls - a.rolls).slice(0, MOST_ROWS);
  if (!rows.length) return [];
  const order = [...table.characters.keys(), ...Object.keys(characters)];
  rows.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const most = Math.max(...rows.map(([, luck]) => luck.rolls));
  const row = (/** @type {[string, Luck]} */ [character, { name, rolls, successes, expected }]) =>
    h(
      "li",
      { key: character },
      h("bdi.luck-name", table.nameToday(character, name)),
      h("span.luck-bar", {
        vars: { rolls: rolls / most, successes: successes / rolls, expected: expected / rolls },
      }),
      h("span.luck-count", `${successes} of ${rolls}`),
      h("small.luck-expected", toTenths(expected), h("span.visually-hidden", " expected")),
    );
  return [
    h("ul.luck", { vars: { rows: Math.ceil(rows.length / 2) } }, rows.map(row)),
    h(
      "p.chart-key",
      { "aria-hidden": true },
      h("span.key-bar", "successes"),
      h("span.key-mark", "expected"),
      all.length > rows.length && h("span", `and ${all.length - rows.length} who rolled less`),
    ),
  ];
}

/** @param {Record<string, number[]>} faces */
function faceCharts(faces) {
  const busiest = Object.values(faces).sort((a, b) => sum(b) - sum(a));
  return busiest
    .slice(0, KINDS_OF_DIE_CHARTED)
    .sort((a, b) => a.length - b.length)
    .map(faceChart);
}

/** @param {number[]} counts */
function faceChart(counts) {
  const sides = counts.length;
  const [most, even] = [Math.max(...counts, 1), sum(counts) / sides];
  return h(
    "figure.faces",
    { key: sides, class: sides > 10 && "crowded", vars: { even: even / most } },
    h(
      ".face-columns",
      { role: "img", "aria-label": counts.map((count, at) => `${at + 1}: ${count}`).join(", ") },
      counts.map((count, at) =>
        h(
          ".face-column",
          { title: `${at + 1} came up ${counted(count, "time")}` },
          h("span.face-bar", { vars: { part: count / most } }),
          sides <= 10 && h("span.face-count", count),
          h("span.face-name", sides === 6 ? die({ sides, face: at + 1 }) : at + 1),
        ),
      ),
    ),
    h(
      "figcaption.chart-key",
      h("span", `d${sides}, ${counted(sum(counts), "die", "dice")}`),
      h("span.key-line", "an even spread"),
    ),
  );
}

/** @param {Upset[]} upsets */
function upsetList(upsets) {
  const row = (/** @type {Upset} */ { name, label, success, chance, text }) =>
    h(
      "li",
      { title: text },
      h("b.upset-chance", rarity(chance)),
      icon(success ? "success" : "failure"),
      h(
        "span.upset-story",
        h("bdi.name", name),
        h("span.visually-hidden", success ? " passed" : " failed"),
        " ",
        h("bdi.upset-label", label),
      ),
    );
  return upsets.length ? [h("ol.upsets", upsets.map(row))] : [];
}

/** @param {string} chance */
function rarity(chance) {
  const oneIn = 1 / decimal(chance);
  if (oneIn <= 100) return percent(chance);
  return `1 in ${oneIn.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })}`;
}

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);
