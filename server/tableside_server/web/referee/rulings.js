// What a referee can do to an entry in the log.

/**
 * @import { Call, Roller } from "../core/calls.js"
 * @import { Table } from "../core/table.js"
 * @import { Actions } from "../log/entries.js"
 */
import { outcomeOf } from "../core/calls.js";
import { openRealDice } from "../dice/real-dice.js";
import { outcomeNames, revealWarning, rowWarning } from "../fight/blows.js";
import { button, iconButton } from "../ui/controls.js";
import { confirmThen, openMenu } from "../ui/dialog.js";

/** @param {Table} table @returns {Actions} */
export function logActions(table) {
  /** @param {string} id @param {string} what @param {string} [warning] */
  function reveal(id, what, warning) {
    const send = () => table.send("reveal_many", { ids: [id] });
    return button("Reveal", warning ? () => confirmThen("Reveal it", warning, send) : send, {
      class: "small once",
      "aria-label": `Reveal ${what}`,
    });
  }
  return {
    call: (call) =>
      call.secrecy !== "open" && reveal(call.id, call.label, revealWarning(table, [call])),
    // Not beside Reveal, which cannot be undone and would move into its place.
    callFoot: (call) =>
      call.untold &&
      button("Tell them", () => table.send("tell", { call: call.id }), {
        class: "small once tell",
        "aria-label": `Tell them about ${call.label}`,
      }),
    secretRoll: (roll) => reveal(roll.roll, roll.label || "the roll", rowWarning(table, roll)),
    roller: (call, roller) =>
      !roller.cancelled &&
      iconButton("more", `Rule on ${table.nameOf(roller, call)}`, () =>
        openRulings(table, call, roller),
      ),
  };
}

/** @param {Table} table @param {Call} call @param {Roller} roller */
function openRulings(table, call, roller) {
  /** @param {string} type @param {object} [fields] */
  const send = (type, fields) => () =>
    table.send(type, { call: call.id, character: roller.character, ...fields });
  const outcome = outcomeOf(roller);
  const title = `${table.nameOf(roller, call)}: ${call.label}`;
  if (!roller.roll) {
    openMenu(title, [
      ["Roll for them", () => table.roll(call.id, roller.character)],
      ["Type in real dice", () => openRealDice(table, call, roller)],
      ["Excuse them from this check", send("cancel")],
    ]);
    return;
  }
  const inPlay = table.characters.get(roller.character)?.retired === false;
  const { success, failure } = outcomeNames(roller);
  const [up, down] =
    call.verdict === "contest" ? [" (beats any dice)", " (loses to any dice)"] : ["", ""];
  openMenu(title, [
    outcome === "failure" && [`Overrule: ${success}${up}`, send("overrule", { success: true })],
    outcome === "success" && [`Overrule: ${failure}${down}`, send("overrule", { success: false })],
    call.owesWords(roller) && ["Tell them", send("tell")],
    inPlay && ["Let them try again", send("try_again")],
    outcome === "void" ? ["Undo the void", send("unvoid")] : ["Void the roll", send("void")],
  ]);
}
