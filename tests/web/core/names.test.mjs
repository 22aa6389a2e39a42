import assert from "node:assert/strict";
import { test } from "node:test";
import { seated } from "../fakes.mjs";

const borin = (id, retired) => ({ id, name: "Borin", npc: false, retired });

test("only those in play are numbered, and a retired namesake is marked", async (t) => {
  const { table } = await seated(t, { state: { characters: [borin("old", true)] } });
  const names = () => [...table.characters.values()].map((sheet) => table.nameOfSheet(sheet));
  assert.deepEqual(names(), ["Borin"]);
  table.fold({ kind: "character_added", sheet: borin("new", false) });
  assert.deepEqual(names(), ["Borin (retired)", "Borin"]);
  table.fold({ kind: "character_added", sheet: borin("twin", false) });
  assert.deepEqual(names(), ["Borin (retired)", "Borin (1)", "Borin (2)"]);
});

test("a proposal goes with its character", async (t) => {
  const characters = [borin("a", false), borin("b", false)];
  const proposals = ["a", "b", null].map((character) => ({ id: `by ${character}`, character }));
  const { table } = await seated(t, { state: { characters, proposals } });
  table.fold({ kind: "character_changed", sheet: borin("a", true) });
  table.fold({ kind: "character_removed", character: "b" });
  assert.deepEqual([...table.proposals.keys()], ["by null"]);
});
