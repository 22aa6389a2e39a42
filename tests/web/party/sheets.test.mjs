import assert from "node:assert/strict";
import { test } from "node:test";
import { batches } from "../../../server/tableside_server/web/party/import-sheets.js";
import {
  editsTo,
  requireNoPrivateTwin,
} from "../../../server/tableside_server/web/party/sheet-edits.js";

const axe = { name: "Axe", text: "1d8" };
const SHEET = {
  name: "Borin",
  level: 1,
  scores: { str: 12 },
  numbers: { thac0: 18 },
  rolls: [axe, { name: "Bow", text: "1d6" }],
  weapons: [],
};

test("an untouched sheet sends nothing, though a box was typed in and emptied", () => {
  const draft = { ...SHEET, numbers: { thac0: 18, climb: null }, scores: { str: 12, dex: null } };
  assert.deepEqual(editsTo(SHEET, draft), {});
});

test("only what changed is sent, and lists change by name", () => {
  const sling = { name: "Sling", text: "1d4" };
  const draft = { ...SHEET, level: 2, numbers: { thac0: null }, rolls: [axe, sling] };
  assert.deepEqual(editsTo(SHEET, draft), {
    level: 2,
    numbers: { thac0: null },
    save_rolls: [sling],
    drop_rolls: ["Bow"],
  });
});

test("a second roll of one name is refused, since it would replace the first", () => {
  const draft = { ...SHEET, rolls: [axe, { name: "Axe", text: "2d8" }] };
  assert.throws(() => editsTo(SHEET, draft), { field: "rolls[1].name" });
});

test("a large party is cut into batches that keep namesakes together", () => {
  const sheets = ["Guard", "Ann", "Bob", "guard", "Cy"].map((name) => ({ name }));
  assert.deepEqual(batches(sheets), [sheets]);
  assert.deepEqual(
    batches(sheets, 40).map((batch) => batch.map(({ name }) => name)),
    [["Guard", "guard"], ["Ann", "Bob"], ["Cy"]],
  );
});

test("a new roll cannot take the name of a private one, which the editor does not list", () => {
  const table = { seat_rolls: [{ character: "borin", name: "Listen" }] };
  const adding = (id, name) => () =>
    requireNoPrivateTwin(table, { id, rolls: [] }, { rolls: [{ name, text: "/br 1d6" }] });
  assert.throws(adding("borin", "Listen"), { field: "rolls[0].name" });
  assert.doesNotThrow(adding("borin", "Search"));
  assert.doesNotThrow(adding("sylva", "Listen"));
});
