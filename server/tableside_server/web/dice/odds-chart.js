/**
 * @import { Bar, Replies } from "../core/protocol.js"
 * @import { Latest } from "../ui/latest.js"
 */
import { percent } from "../core/words.js";
import { h } from "../ui/dom.js";

/**
 * What an expression means, and the chance of each total. It keeps its height in every state, so
 * that the buttons near it stay under the finger.
 * @param {Latest<Replies["dice_odds"]>} odds
 */
export function oddsChart({ current: answer, refusal, overdue }) {
  const frame = { tabindex: 0, role: "group", "aria-label": "Odds" };
  if (!answer) {
    const words = overdue
      ? "Waiting for the odds…"
      : refusal || "The meaning and the exact odds of your dice show here.";
    return h(".dice-odds", frame, h("p.empty", { role: "status" }, words));
  }
  const { meaning, warnings, bars, min, max, mean_decimal } = answer;
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const average = mean_decimal === null ? "" : `average ${Number(mean_decimal.toFixed(2))}`;
  return h(
    ".dice-odds",
    frame,
    h("p.meaning", { role: "status" }, meaning),
    warnings.map((warning) => h("p.detail.warning", warning)),
    h(
      ".odds-bars",
      { role: "img", "aria-label": bars.slice(0, 40).map(barInWords).join("; ") },
      bars.map((bar) =>
        h(
          "span",
          { title: barInWords(bar), vars: { part: bar.chance / tallest } },
          bars.length <= 8 && h("small", percent(bar.chance)),
        ),
      ),
    ),
    h(
      "p.odds-axis.detail",
      h("span", min ?? "no lowest"),
      h("span", average),
      h("span", max ?? "no highest"),
    ),
  );
}

/** @param {Bar} bar */
function barInWords({ low, high, chance, at_least, exact }) {
  const totals = low === high ? low : `${low} to ${high}`;
  const fraction = exact ? ` (${exact})` : "";
  return `${totals}: ${percent(chance)}${fraction}, ${low} or more: ${percent(at_least)}`;
}
