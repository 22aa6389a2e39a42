/**
 * @import { Call, Roller } from "../core/calls.js"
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
  const { secrecy, rule } = call;
  const showsDice = RULES[rule ?? ""]?.oneDie || definedRule(table, call)?.hidden_shows === "dice";
  const visible = secrecy === "open" || (secrecy === "hidden" && showsDice);
  return table.settings.physical_dice && visible;
}

/** A hidden call withholds its terms, but names its rule. @param {Table} table @param {Call} call */
function definedRule({ settings }, { ruleName }) {
  return settings.rules.find(({ name }) => name === ruleName);
}

/** @param {Table} table @param {Call} call @param {Roller} roller */
export function openRealDice(table, call, roller) {
  const draft = { faces: "" };
  const terms = roller.terms ?? definedRule(table, call);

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
          terms ? `The faces of ${terms.dice}d${terms.sides}` : "The face of the die",
          textInput(draft, "faces", { required: true, autofocus: true, inputmode: "numeric" }),
          isAwaited() ? hint : "The check no longer waits for this roll.",
        ),
      ),
    { source: table },
  );
}
