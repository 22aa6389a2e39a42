import assert from "node:assert/strict";
import { test } from "node:test";
import { groupEvents } from "../../../server/tableside_server/web/log/grouping.js";

const turn = (number, lights = []) => ({
  kind: "clock_changed",
  cursor: `turn${number}`,
  at: number,
  change: "turn",
  clock: { turn: number },
  lights,
  timers: [],
});
const wandering = (at, success) => ({
  kind: "dice_rolled",
  cursor: `roll${at}`,
  at,
  band: "Words",
  throw: { success },
});
const other = (kind, cursor) => ({ kind, cursor, call: "lift" });
const grouped = (events, options) =>
  groupEvents(events, { tidy: true, ...options }).map((entry) =>
    entry.events.map(({ cursor }) => cursor).join(" "),
  );

test("quiet turns fold with the rolls that brought nothing, but for the latest", () => {
  const events = [turn(1), turn(2), wandering(2, false), turn(3), turn(4), wandering(4, false)];
  assert.deepEqual(grouped(events), ["turn1 turn2 roll2 turn3 turn4", "roll4"]);
});

test("a monster or a light that goes out never folds away", () => {
  const events = [turn(1), wandering(1, true), turn(2), turn(3, ["Torch"]), turn(4)];
  assert.deepEqual(grouped(events), ["turn1", "roll1", "turn2", "turn3", "turn4"]);
});

test("sheet edits fold, except in a search", () => {
  const events = [other("character_changed", "a"), other("character_changed", "b")];
  assert.deepEqual(grouped(events), ["a b"]);
  assert.deepEqual(grouped(events, { tidy: false }), ["a", "b"]);
});

test("a party that is imported takes one line, and a pair of characters two", () => {
  const events = [..."abc"].map((cursor) => other("character_added", cursor));
  assert.deepEqual(grouped(events), ["a b c"]);
  assert.deepEqual(grouped(events.slice(1)), ["b", "c"]);
});

test("a revealed free roll is one card, which moves down and keeps what it led to", () => {
  const rolled = { kind: "dice_rolled", cursor: "secret", roll: "r", draws: ["Gems"] };
  const events = [
    rolled,
    other("said", "chat"),
    { kind: "dice_revealed", cursor: "shown", roll: "r" },
  ];
  assert.deepEqual(grouped(events), ["chat", "shown"]);
  assert.deepEqual(grouped(events, { heldAt: "chat" }), ["secret", "chat"]);
  const { key, events: shown } = groupEvents(events, { tidy: true }).at(-1);
  assert.deepEqual([key, shown[0].draws], ["secret", ["Gems"]]);
});

test("a call's card follows its rolls, but not while the log is scrolled back", () => {
  const events = [other("called", "call"), other("said", "chat"), other("rolled", "roll")];
  assert.deepEqual(grouped(events), ["chat", "roll"]);
  assert.deepEqual(grouped(events, { heldAt: "chat" }), ["call", "chat"]);
});
