/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Settings } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 */
import { Refusal } from "../core/refusal.js";
import { RULES } from "../rules/forms.js";
import { field, textInput } from "../ui/controls.js";
import { dialogForm, openDialog } from "../ui/dialog.js";

/**
 * Whether a player may type in the faces: only of dice that they may see.
 * @param {Table} table @param {Call} call
 */
export function takesRealDice(table, call) {
  if (!table.settings.physical_dice) return false;
  if (call.secrecy !== "hidden") return call.secrecy === "open";
  if (!call.ruleName) return Boolean(RULES[call.rule ?? ""]?.oneDie);
  // Where the page cannot know, it offers them: the server has the last word.
  const rule = ruleAsCalled(table, call) ?? ruleIn(table.settings, call);
  return rule?.hidden_shows !== "outcome";
}

/** A hidden call withholds its terms, but names its rule. @param {Settings} settings @param {Call} call */
function ruleIn({ rules }, { ruleName }) {
  return rules.find(({ name }) => name === ruleName);
}

/**
 * The rule as it was at the call, whose terms no later edit changes. There is none if the loaded
 * log does not reach back far enough to tell.
 * @param {Table} table @param {Call} call
 */
function ruleAsCalled({ log: { events, more }, settings }, call) {
  const at = events.findIndex((event) => event.kind === "called" && event.call === call.id);
  if (at < 0 || (call.attempt > 1 && more)) return undefined;
  // Another attempt has the terms of the first, so an edit before it counts too.
  const since = call.attempt > 1 ? events : events.slice(at);
  if (!since.some((event) => event.kind === "settings_changed" && event.changed.includes("rules")))
    return ruleIn(settings, call);
  if (call.attempt > 1) return undefined;
  const before = events
    .slice(0, at)
    .filter((event) => event.kind === "settings_changed")
    .at(-1);
  return before && ruleIn(before.settings, call);
}

/** @param {Table} table @param {Call} call @param {Roller} roller */
export function openRealDice(table, call, roller) {
  const draft = { faces: "" };
  const terms = roller.terms ?? ruleAsCalled(table, call);
  const unknownDice = call.ruleName ? "The faces of the dice" : "The face of the die";

  function submit() {
    if (!/^[\d\s,.+]+$/.test(draft.faces))
      throw new Refusal("invalid", "Type numbers, such as 4 2 5.");
    // A phone's number pad has no space, and no d6 has a face of two digits.
    const faces = draft.faces.match(terms?.sides === 6 ? /\d/g : /\d+/g) ?? [];
    return table.roll(call.id, roller.character, faces.map(Number));
  }

  const hint =
    (roller.terms?.explode && "Then one more die for each six among them, typed last.") ||
    (terms?.keep && `Throw twice and type both: the ${terms.keep} counts.`) ||
    "The log will say that they were typed in.";
  const isAwaited = () => table.waiting.get(call.id)?.has(roller.character);
  openDialog(
    `Real dice for ${table.nameOf(roller, call)}`,
    (dialog) =>
      dialogForm(
        dialog,
        { verb: "Enter the roll", submit, disabled: !isAwaited() },
        field(
          terms ? `The faces of ${terms.dice}d${terms.sides}` : unknownDice,
          textInput(draft, "faces", { required: true, autofocus: true, inputmode: "numeric" }),
          isAwaited() ? hint : "The check no longer waits for this roll.",
        ),
      ),
    { source: table },
  );
}
