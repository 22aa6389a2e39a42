/**
 * @import { SavedTable, Visibility } from "../../core/protocol.js"
 * @import { Table } from "../../core/table.js"
 */
import {
  button,
  checkbox,
  choices,
  commaSeparated,
  field,
  numberInput,
  select,
  textInput,
} from "../../ui/controls.js";
import { dialogForm, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { libraryOf } from "./library.js";
import { asLines, fromLines, isTest } from "./rows.js";
import { openSavedItem } from "./saved-item.js";

const SMALL = { min: -100, max: 100 };
const ROWS_SHOWN = 100;

/** @param {SavedTable} saved */
const takesModifier = ({ dice, modifier }) => Boolean(modifier) || !isTest(dice);

/** @param {{ visibility: Visibility }} draft */
function visibilityPicker(draft) {
  /** @type {[Visibility, string][]} */
  const options = [
    ["public", "Everyone sees it"],
    ["referee", "Secret"],
  ];
  const current = draft.visibility === "public" ? "public" : "referee";
  return choices("Who sees it", options, current, (visibility) =>
    Object.assign(draft, { visibility }),
  );
}

/**
 * Make a table roll with something changed for this once.
 * @param {Table} table @param {string} item @param {SavedTable} saved @param {() => void} onRolled
 */
export function openTableRoll(table, item, saved, onRolled) {
  const draft = { modifier: 0, score: saved.score, visibility: saved.visibility, character: "" };
  async function submit() {
    const given = { modifier: draft.modifier ?? 0, character: draft.character || undefined };
    const sent = await table.send(
      "roll_table",
      { ...draft, item, ...given },
      { label: saved.label },
    );
    onRolled();
    return sent;
  }
  /** @type {[string, string][]} */
  const characters = table.party.map((sheet) => [sheet.id, table.nameOfSheet(sheet)]);
  const rows = isTest(saved.dice) ? "" : asLines(saved.bands.slice(0, ROWS_SHOWN));

  openDialog(saved.label, (dialog) => {
    const edit = () => {
      dialog.close();
      openSavedTable(table, item, saved);
    };
    return dialogForm(
      dialog,
      { verb: "Roll", submit, others: button("Edit the table", edit) },
      h("p", h("code", saved.dice), " ", h("small.written", saved.note)),
      rows && h("p.table-rows.written", { tabindex: 0 }, rows, saved.bands[ROWS_SHOWN] && "\n…"),
      h(
        ".row",
        takesModifier(saved) && field("Modifier", numberInput(draft, "modifier", SMALL)),
        saved.score !== null && field("Score", numberInput(draft, "score", SMALL)),
      ),
      /@(?!score\b)/.test(saved.dice) &&
        field(
          "With the scores of",
          select([["", "No one"], ...characters], draft.character, (character) =>
            Object.assign(draft, { character }),
          ),
        ),
      visibilityPicker(draft),
    );
  });
}

/** @param {Table} table @param {string} [item] @param {SavedTable} [saved] */
export function openSavedTable(table, item, saved) {
  /** @type {SavedTable} */
  const draft = structuredClone(saved) ?? {
    kind: "table",
    label: "",
    dice: "1d6",
    modifier: 0,
    bands: [],
    visibility: "referee",
    sides: [],
    score: null,
    every_turns: null,
    encounter: false,
    note: "",
  };
  const [low, high] = draft.bands;
  const twoWays = draft.bands.length === 2 && low?.up_to === 0 && high?.up_to === null;
  const lines = asLines(draft.bands);
  const typed = {
    sides: draft.sides.join(", "),
    bands: twoWays && isTest(draft.dice) ? "" : lines,
    fails: twoWays ? low.label : "",
    passes: twoWays ? high.label : "",
  };
  const asTest = () => isTest(draft.dice) && !typed.bands.trim();
  const testBands = () =>
    typed.fails || typed.passes
      ? [
          { up_to: 0, label: typed.fails || "Failure" },
          { up_to: null, label: typed.passes || "Success" },
        ]
      : [];
  // Rows that were not touched keep their line breaks.
  const rowBands = () => (typed.bands === lines ? draft.bands : fromLines(typed.bands));
  const edited = () => ({
    ...draft,
    modifier: draft.modifier ?? 0,
    sides: commaSeparated(typed.sides),
    bands: asTest() ? testBands() : rowBands(),
  });

  const outcomes = () => {
    const others = libraryOf(table).tableNames.filter((name) => name !== saved?.label);
    const chosen = draft.encounter ? others.find((name) => typed.passes === `[[${name}]]`) : "";
    const bring = (/** @type {string} */ name) => {
      typed.passes = name ? `[[${name}]]` : "Something comes";
      draft.encounter = Boolean(name);
    };
    /** @type {[string, string][]} */
    const options = others.map((name) => [name, name]);
    return h(
      ".field-row",
      field("If it fails", textInput(typed, "fails", { maxlength: 200 })),
      field("If it passes", textInput(typed, "passes", { maxlength: 200 })),
      field("Monsters come from", select([["", "No table"], ...options], chosen ?? "", bring)),
    );
  };
  const rows = () => [
    field(
      "Rows",
      textInput(typed, "bands", { rows: 7, placeholder: "1-2: 2d4 goblins\n3-6: [[Treasure]]" }),
      "Dice in [[ ]], in ( ) or at the start are rolled. So is [[another table]].",
    ),
    checkbox("Its rows are monsters", draft.encounter, (encounter) =>
      Object.assign(draft, { encounter }),
    ),
    draft.encounter &&
      draft.visibility === "public" &&
      h("p.warning", "Players will read the whole row, with any armour class or morale in it."),
  ];

  openSavedItem(table, { noun: "table roll", item, draft, edited }, () => [
    field(
      "Dice",
      textInput(draft, "dice", { required: true }),
      "Or a test, such as 2d6<=@score. @score is the score below; @reaction is a character's Charisma modifier.",
    ),
    asTest() ? outcomes() : rows(),
    h(
      ".field-row.narrow",
      takesModifier(draft) && field("Modifier", numberInput(draft, "modifier", SMALL)),
      field("Score", numberInput(draft, "score", SMALL)),
      field(
        "Every … turns",
        numberInput(draft, "every_turns", { min: 1, max: 1000, placeholder: "never" }),
      ),
      field("Once for each of", textInput(typed, "sides", { placeholder: "Party, Monsters" })),
    ),
    visibilityPicker(draft),
  ]);
}
