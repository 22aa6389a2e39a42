import assert from "node:assert/strict";
import { test } from "node:test";
import { PROPOSAL, refereeing, SETTINGS } from "./party.mjs";

const ROPE = { name: "rope", value: 1 };
const DARK = { name: "dark", value: -2 };
const LISTEN = {
  kind: "check",
  label: "Listen",
  secrecy: "secret",
  note: "",
  check: { rule: "d6", chance: 1, modifiers: [] },
  adjustments: {},
};
const PLAIN = {
  label: "Strength check",
  secrecy: "hidden",
  note: "",
  characters: ["borin", "sylva"],
  check: { rule: "pool", ability: "str", difficulty: "normal", modifiers: [] },
  adjustments: {},
};
const GRANTED = { kind: "answered", proposal: PROPOSAL, answer: "granted", reply: "" };

function prepareAmbush(draft) {
  draft.edit({ label: "Spot the ambush", note: "Six goblins" });
  draft.set({ modifiers: [DARK] });
  draft.adjust("sylva", { modifiers: [ROPE] });
  return structuredClone(draft.state);
}

test("a call leaves nothing behind for the next", async (t) => {
  const { draft, accepted } = await refereeing(t);
  prepareAmbush(draft);
  draft.set({ explode: true });
  draft.pick(["sylva"]);
  const first = await accepted(draft.send());
  assert.deepEqual(first.adjustments, { sylva: { modifiers: [ROPE] } });
  assert.deepEqual(await accepted(draft.send()), PLAIN);
});

for (const [how, letGo] of Object.entries({
  granted: ({ happen }) => happen(GRANTED),
  "left by a player who is removed": ({ happen }) =>
    happen({ kind: "seat_removed", seat: { id: "ann" } }),
  "met with a saved check": ({ draft, accepted }) => accepted(draft.sendSaved(LISTEN)),
  "saved for later": ({ draft, accepted }) => accepted(draft.saveForLater()),
  "rolled in secret": async ({ draft, accepted }) => {
    draft.setSecrecy("secret");
    await accepted(draft.send());
    draft.setSecrecy("hidden");
  },
})) {
  test(`the form lets go of the words of a proposal that is ${how}`, async (t) => {
    const rig = await refereeing(t);
    rig.draft.answer(PROPOSAL);
    rig.draft.edit({ label: `${rig.draft.state.label}, quietly` });
    await letGo(rig);
    assert.deepEqual(await rig.accepted(rig.draft.send()), PLAIN);
  });
}

test("a proposal too long for a label is cut between characters, and shows it", async (t) => {
  const { draft } = await refereeing(t);
  draft.answer({ ...PROPOSAL, text: `${"a".repeat(198)}🎲🎲` });
  assert.equal(draft.state.label, `${"a".repeat(198)}…`);
});

test("a proposal answered during a reload is let go of too", async (t) => {
  const { draft, tab } = await refereeing(t);
  draft.answer({ ...PROPOSAL });
  const [[name, kept]] = tab.items;
  tab.setItem(name, kept.replace('"wish"', '"gone"'));
  assert.equal((await refereeing(t, { tab })).draft.state.label, "");
});

test("what was written for a proposal outlasts another answer to it", async (t) => {
  const { draft, accepted, happen } = await refereeing(t);
  const ambush = prepareAmbush(draft);
  draft.answer(PROPOSAL);
  draft.edit({ note: "The guard saw" });
  await happen(GRANTED);
  const call = { ...PLAIN, note: "The guard saw", characters: ["borin"] };
  assert.deepEqual(await accepted(draft.send()), call);
  assert.deepEqual(draft.state, { ...ambush, last: ["borin"] });
});

test("a label of the referee's own outlasts a second proposal, and the first", async (t) => {
  const { draft, happen } = await refereeing(t);
  const second = { ...PROPOSAL, id: "second", text: "I run" };
  await happen({ kind: "proposed", proposal: second });
  draft.answer(PROPOSAL);
  draft.edit({ label: "Quick fingers" });
  draft.answer(PROPOSAL);
  draft.answer(second);
  await happen(GRANTED);
  draft.clear();
  assert.deepEqual([draft.state.label, draft.state.proposal], ["Quick fingers", null]);
});

test("Call now takes only what its button says, and the draft survives", async (t) => {
  const { draft, accepted, happen, tab } = await refereeing(t);
  const ambush = prepareAmbush(draft);
  const sending = draft.sendAtOnce(PROPOSAL);
  await happen({ ...GRANTED, answer: "called" });
  const answer = { label: PROPOSAL.text, characters: ["borin"], proposal: "wish" };
  assert.deepEqual(await accepted(sending), { ...PLAIN, ...answer });
  assert.deepEqual(draft.state, ambush);
  const reloaded = (await refereeing(t, { tab })).draft;
  assert.equal(JSON.stringify(reloaded.state), JSON.stringify(ambush));
});

test("a check being written is put aside for a proposal, and comes back", async (t) => {
  const { draft, accepted, happen } = await refereeing(t);
  const ambush = prepareAmbush(draft);
  draft.answer(PROPOSAL);
  draft.edit({ words: { on_success: "It is yours", on_failure: "", success: "", failure: "" } });
  const sending = draft.send();
  await happen({ ...GRANTED, answer: "called" });
  const { note, check } = await accepted(sending);
  assert.deepEqual([note, check.modifiers], ["", []]);
  assert.deepEqual(draft.state, { ...ambush, last: ["borin"] });
});

test("a saved check takes the adjustments that the form shows, once", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.set({ rule: "d6", modifiers: [DARK] });
  draft.adjust("borin", { modifiers: [ROPE] });
  draft.adjust("sylva", { class: true });
  assert.equal(
    draft.savedFor,
    "with −2 dark, Borin +1 rope, Sylva class counted, for the whole party",
  );
  const { check, adjustments } = await accepted(draft.sendSaved(LISTEN));
  assert.deepEqual(check.modifiers, [DARK]);
  assert.deepEqual(adjustments, { borin: { modifiers: [ROPE] }, sylva: { class: true } });
  assert.equal(draft.savedFor, "for the whole party");
  assert.deepEqual((await accepted(draft.send())).adjustments, {});
});

test("a saved check leaves a written check its words and modifiers", async (t) => {
  const { draft, accepted } = await refereeing(t);
  const ambush = prepareAmbush(draft);
  assert.equal(draft.savedFor, "with Sylva +1 rope, for the whole party");
  assert.deepEqual((await accepted(draft.sendSaved(LISTEN))).check.modifiers, []);
  assert.deepEqual(draft.state, { ...ambush, adjustments: {} });
});

test("Save for later keeps a character's rung with the check", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.adjust("borin", { steps: 1 });
  const { prepared } = await accepted(draft.saveForLater());
  assert.deepEqual(await accepted(draft.send()), PLAIN);
  assert.deepEqual((await accepted(draft.sendSaved(prepared))).adjustments, {
    borin: { steps: 1 },
  });
  draft.pick(["sylva"]);
  assert.deepEqual((await accepted(draft.sendSaved(prepared))).adjustments, {});
});

for (const [how, hide] of Object.entries({
  "its character is unticked": (draft) => [draft.pick(["sylva"]), draft.pick()],
  "the rule has no ladder": (draft) => [draft.set({ rule: "d20" }), draft.set({ rule: "pool" })],
  "the ladder ends": (draft) => ["easy", "normal"].map((difficulty) => draft.set({ difficulty })),
})) {
  test(`a step that goes out of sight because ${how} does not return`, async (t) => {
    const { draft, accepted } = await refereeing(t);
    draft.adjust("borin", { steps: 1 });
    hide(draft);
    assert.deepEqual(await accepted(draft.send()), PLAIN);
  });
}

test("a refused call keeps the form, and a slow one keeps what is typed meanwhile", async (t) => {
  const { draft, server, accepted } = await refereeing(t);
  const ambush = prepareAmbush(draft);
  const refused = assert.rejects(draft.send(), /too many/);
  await server.answer({ code: "limit", message: "too many open calls" });
  await refused;
  assert.deepEqual(draft.state, ambush);

  const sending = draft.send();
  draft.edit({ label: "The next one" });
  await accepted(sending);
  assert.deepEqual(await accepted(draft.send()), { ...PLAIN, label: "The next one" });
});

test("calls made offline are each queued, and can be taken back into the form", async (t) => {
  const { draft, server, table } = await refereeing(t);
  await server.hangUp();
  const ambush = prepareAmbush(draft);
  await draft.send();
  await draft.send();
  const labels = table.outbox.entries.map(({ command }) => command.fields.label);
  assert.deepEqual(labels, ["Spot the ambush", "Strength check"]);
  table.outbox.entries[0].restore();
  assert.deepEqual(draft.state, ambush);
});

test("the form follows a renamed rung, and a new tab keeps the secrecy", async (t) => {
  const { draft, happen, storage } = await refereeing(t);
  draft.set({ difficulty: "hard" });
  draft.setSecrecy("secret");
  const ladder = SETTINGS.ladder.with(2, { name: "grim", dice: 4, fits: "" });
  await happen({ kind: "settings_changed", settings: { ...SETTINGS, ladder } });
  assert.equal(draft.state.check.difficulty, "grim");
  assert.equal((await refereeing(t, { storage })).draft.state.secrecy, "secret");
});

const defined = (id) => ({ rule: "defined", id });

test("a save takes no ability from the pool, and the form then goes back to the pool", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.set(defined("save_spells"));
  draft.set({ ability: "wis" });
  draft.set(defined("save_breath"));
  const { label, check } = await accepted(draft.send());
  assert.deepEqual(
    [label, check],
    ["Save vs breath", { ...defined("save_breath"), modifiers: [] }],
  );
  assert.deepEqual(await accepted(draft.send()), PLAIN);
});

test("a rule that needs no sheet stays, like the pool, until it is deleted", async (t) => {
  const { draft, accepted, happen } = await refereeing(t);
  draft.set({ ...defined("dc"), against: 15, ability: "dex" });
  const first = await accepted(draft.send());
  assert.deepEqual(await accepted(draft.send()), first);
  const warned = t.mock.fn();
  draft.addEventListener("lost-rule", warned);
  await happen({ kind: "settings_changed", settings: { ...SETTINGS, rules: [] } });
  assert.deepEqual(await accepted(draft.send()), PLAIN);
  assert.equal(warned.mock.callCount(), 1);
});

test("a rule raises the secrecy, never lowers it, and yields to the referee", async (t) => {
  const { draft } = await refereeing(t);
  const after = (change) => [change(), draft.secrecy][1];
  const steps = [
    [() => draft.set(defined("save_breath")), "hidden"],
    [() => draft.set(defined("open_locks")), "blind"],
    [() => draft.setSecrecy("open"), "open"],
    [() => draft.set(defined("save_breath")), "open"],
    [() => draft.set(defined("open_locks")), "blind"],
    [() => draft.set({ rule: "pool" }), "open"],
    [() => draft.setSecrecy("secret"), "secret"],
    [() => draft.set(defined("open_locks")), "secret"],
  ];
  assert.deepEqual(
    steps.map(([change]) => after(change)),
    steps.map(([, secrecy]) => secrecy),
  );
});

test("a contest needs two sides, and neither it nor its words outlive the call", async (t) => {
  const { draft, accepted, table } = await refereeing(t);
  draft.pick(["borin"]);
  draft.setVerdict("contest");
  assert.throws(() => draft.send(), /someone on each side/);
  draft.oppose(table.characters.get("guard"), true);
  const words = {
    on_success: "You feel it give",
    on_failure: "",
    success: "it opens",
    failure: " ",
  };
  draft.edit({ words });
  const { characters, opponents, on_success, headlines } = await accepted(draft.send());
  assert.deepEqual([characters, opponents], [["borin", "guard"], ["guard"]]);
  assert.deepEqual(
    [on_success, headlines],
    ["You feel it give", { success: "it opens", failure: null }],
  );
  assert.deepEqual(draft.state.last, ["borin", "guard"]);
  assert.deepEqual(await accepted(draft.send()), PLAIN);
});

test("a saved check keeps its verdict and words, and can borrow the form's verdict", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.setVerdict("half");
  draft.edit({ words: { on_success: "", on_failure: "A twig snaps", success: "", failure: "" } });
  const { prepared } = await accepted(draft.saveForLater());
  const called = await accepted(draft.sendSaved(prepared));
  assert.deepEqual([called.verdict, called.on_failure], ["half", "A twig snaps"]);
  draft.setVerdict("any");
  assert.equal(draft.savedFor, "one must pass, for the whole party");
  assert.equal((await accepted(draft.sendSaved(LISTEN))).verdict, "any");
  assert.deepEqual(await accepted(draft.send()), PLAIN);
});

test("the whole party is those who do not sit out", async (t) => {
  const { draft, accepted, happen } = await refereeing(t);
  draft.adjust("sylva", { steps: 1 });
  await happen({ kind: "roster_changed", roster: { groups: [], sitting_out: ["sylva"] } });
  assert.deepEqual(await accepted(draft.send()), { ...PLAIN, characters: ["borin"] });
  await happen({ kind: "evening_ended" });
  assert.deepEqual(await accepted(draft.send()), PLAIN);
});

test("Call now names a proposer who has no character", async (t) => {
  const { draft } = await refereeing(t);
  const onlooker = { ...PROPOSAL, seat: "cy", character: null, name: "Cy" };
  assert.throws(() => draft.sendAtOnce(onlooker), /Cy has no character/);
});

test("a check that is put aside follows a renamed rung too", async (t) => {
  const { draft, happen } = await refereeing(t);
  draft.edit({ label: "Dodge" });
  draft.set({ difficulty: "hard" });
  draft.answer(PROPOSAL);
  const ladder = SETTINGS.ladder.with(2, { name: "grim", dice: 4, fits: "" });
  await happen({ kind: "settings_changed", settings: { ...SETTINGS, ladder } });
  draft.clear();
  assert.deepEqual([draft.state.label, draft.state.check.difficulty], ["Dodge", "grim"]);
});

test("the saved checks say when one of them would answer a proposal", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.answer(PROPOSAL);
  assert.equal(draft.savedFor, "answering Borin, for Borin");
  assert.equal((await accepted(draft.sendSaved(LISTEN))).proposal, PROPOSAL.id);
  assert.equal(draft.savedFor, "for the whole party");
});

test("a contest with no label waits while a proposal is answered", async (t) => {
  const { draft, accepted } = await refereeing(t);
  draft.setVerdict("contest");
  const contest = structuredClone(draft.state);
  draft.answer(PROPOSAL);
  const answer = await accepted(draft.send());
  assert.deepEqual([answer.characters, answer.verdict], [["borin"], undefined]);
  assert.deepEqual(draft.state, { ...contest, last: ["borin"] });
});
