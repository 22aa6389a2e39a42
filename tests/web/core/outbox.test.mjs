import assert from "node:assert/strict";
import { test } from "node:test";
import { Outgoing } from "../../../server/tableside_server/web/core/outbox.js";
import { seated } from "../fakes.mjs";

const listed = (table) =>
  table.outbox.entries.map((each) => `${each.state}: ${each.command.label}`);
const texts = (server) => server.received.map(({ text, type }) => text ?? type);

async function reconnect({ client, server }) {
  client.connection.wake();
  await server.accept();
}

test("a prompt reply goes to the sender, and nothing stays stored", async (t) => {
  const { table, server, storage } = await seated(t);
  const sending = table.send("propose", { text: "I listen" });
  await server.answer({ proposal: "p" });
  assert.equal((await sending).proposal, "p");
  assert.deepEqual([listed(table), storage.length], [[], 0]);
});

test("a prompt refusal goes to the sender, with its field", async (t) => {
  const { table, server } = await seated(t);
  const refused = assert.rejects(table.send("say", { text: " " }), { field: "text" });
  await server.answer({ code: "invalid", message: "text: must not be blank", field: "text" });
  await refused;
  assert.deepEqual(listed(table), []);
});

test("dice that wait are listed with their label", async (t) => {
  const { table, server } = await seated(t);
  await server.hangUp();
  await table.send("roll_dice", { text: "1d10", label: "Spear" });
  assert.deepEqual(listed(table), ["queued: Roll “Spear: 1d10”"]);
});

test("offline, every command is queued as it was then, and all go in order", async (t) => {
  const { table, server, client } = await seated(t);
  await server.hangUp();
  const draft = { text: "one" };
  assert.ok((await table.send("say", draft)) instanceof Outgoing);
  draft.text = "two";
  await table.send("say", draft);
  await table.send("advance_turn");
  assert.deepEqual(listed(table), ["queued: Say “one”", "queued: Say “two”", "queued: Next turn"]);

  await reconnect({ client, server });
  await server.answer({ code: "rate_limited", message: "slow down", retry_after: 0.1 });
  t.mock.timers.tick(200);
  for (let left = 3; left > 0; left--) await server.answer();
  assert.deepEqual(texts(server), ["one", "one", "two", "advance_turn"]);
  assert.deepEqual(listed(table), []);
});

test("a slow command is queued, and sent again once under its own id", async (t) => {
  const { table, server, client } = await seated(t);
  const sending = table.send("say", { text: "one" });
  t.mock.timers.tick(2500);
  const entry = await sending;
  assert.equal(table.outbox.canDiscard(entry), false);
  await server.hangUp();
  await reconnect({ client, server });
  assert.deepEqual(server.received, [server.received[0], server.received[0]]);
});

test("a command behind a slow one is queued at once", async (t) => {
  const { table } = await seated(t);
  table.send("advance_turn");
  t.mock.timers.tick(2500);
  table.send("advance_turn");
  assert.deepEqual(listed(table), ["queued: Next turn", "queued: Next turn"]);
});

test("a late refusal stays listed, and holds up nothing behind it", async (t) => {
  const { table, server, client, storage } = await seated(t);
  await server.hangUp();
  const entry = await table.send("say", { text: "/w nobody hello" });
  await table.send("say", { text: "two" });
  await reconnect({ client, server });
  await server.answer({ code: "not_found", message: "no one is called nobody" });
  await server.answer();
  assert.deepEqual(listed(table), ["refused: Say “/w nobody hello”"]);
  assert.deepEqual([entry.refusal.code, storage.length], ["not_found", 0]);
});

test("a discarded command is never sent, even after a reload", async (t) => {
  const { table, server, storage } = await seated(t);
  await server.hangUp();
  table.outbox.discard(await table.send("advance_turn"));
  assert.deepEqual((await seated(t, { storage })).server.received, []);
});

test("after a reload the same seat sends what waited, and no other seat does", async (t) => {
  const { table, server, client, storage } = await seated(t);
  await server.hangUp();
  const { command } = await table.send("say", { text: "one" });
  await table.send("say", { text: "two" });
  client.close();

  assert.deepEqual((await seated(t, { storage, seat: "bob" })).server.received, []);
  const again = await seated(t, { storage });
  await again.server.answer();
  await again.server.answer();
  assert.deepEqual(texts(again.server), ["one", "two"]);
  assert.deepEqual([again.server.received[0].id, storage.length], [command.id, 0]);
});

test("what is left from long ago waits to be asked for", async (t) => {
  const { table, server, client, storage } = await seated(t);
  await server.hangUp();
  await table.send("advance_turn");
  client.close();
  t.mock.timers.tick(3600_000);

  const again = await seated(t, { storage });
  assert.deepEqual([listed(again.table), again.server.received], [["held: Next turn"], []]);
  again.table.outbox.release(again.table.outbox.entries[0]);
  assert.deepEqual(texts(again.server), ["advance_turn"]);
});

test("what cannot wait is refused at once", async (t) => {
  const { table, server } = await seated(t);
  await server.hangUp();
  await assert.rejects(table.send("delete_table", { name: "The Barrow" }), { code: "offline" });
  await assert.rejects(table.send("discard_folder", { folder: "Rooms" }), { code: "offline" });
  await assert.rejects(table.replaceKey(), { code: "offline" });
  await assert.rejects(table.send("say", { text: "x".repeat(70_000) }), { code: "limit" });
  assert.deepEqual(listed(table), []);
});

test("a dead link refuses all that waits", async (t) => {
  const { table, server } = await seated(t);
  const refusals = ["one", "two"].map((text) =>
    assert.rejects(table.send("say", { text }), { code: "closed" }),
  );
  await server.hangUp(4403);
  await Promise.all(refusals);
});

test("what waited is sent also where the socket was open before the join", async (t) => {
  const { table, server, client, storage } = await seated(t);
  await server.hangUp();
  await table.send("advance_turn");
  client.close();
  assert.deepEqual(texts((await seated(t, { storage, peek: true })).server), [
    "peek",
    "advance_turn",
  ]);
});

test("a roll is queued once, and gives way quietly to one that was quicker", async (t) => {
  const calls = [{ call: "lift", waiting: ["borin"], events: [] }];
  const { table, server, client } = await seated(t, { state: { calls } });
  await server.hangUp();
  for (let tap = 0; tap < 2; tap++) await table.roll("lift", "borin");
  assert.deepEqual([listed(table).length, table.isRolling("lift", "borin")], [1, true]);
  await reconnect({ client, server });
  await server.tell({
    type: "event",
    kind: "rolled",
    cursor: "1",
    call: "lift",
    label: "Lift",
    character: "borin",
  });
  const { id } = server.received[0];
  await server.tell({ type: "error", id, code: "conflict", message: "Borin has already rolled" });
  assert.deepEqual(listed(table), []);
});

for (const type of ["attack", "call_own"]) {
  test(`${type} that outlasts a reload is rolled, ahead of what waits behind it`, async (t) => {
    const { table, server, storage } = await seated(t);
    await server.hangUp();
    table.request(type, { character: "borin" });
    await table.send("say", { text: "one" });

    const second = await seated(t, { storage });
    await second.server.answer({ call: "blow" });
    const [, roll] = second.server.received;
    assert.deepEqual([roll.type, roll.call, roll.character], ["roll", "blow", "borin"]);
    assert.equal(roll.nonce.length, 64);

    const third = await seated(t, { storage });
    await third.server.answer({ code: "conflict", message: "Borin is no longer called to roll" });
    await third.server.answer();
    assert.deepEqual(third.server.received[0], roll);
    assert.deepEqual([texts(third.server), listed(third.table)], [["roll", "one"], []]);
  });

  test(`${type} that is refused after waiting stays listed, and frees its button`, async (t) => {
    const { table, server, client } = await seated(t);
    await server.hangUp();
    const tapped = table.request(type, { character: "borin" });
    await reconnect({ client, server });
    await server.answer({ code: "not_found", message: "there is no such foe at this table" });
    const entry = await tapped;
    assert.deepEqual(table.outbox.entries, [entry]);
    assert.deepEqual([entry.state, entry.refusal.code], ["refused", "not_found"]);
  });
}

test("what a closed tab left goes when another reconnects, unless it was discarded", async (t) => {
  const open = await seated(t);
  const other = await seated(t, { storage: open.storage });
  await open.server.hangUp();
  await other.server.hangUp();
  await other.table.send("say", { text: "one" });
  const regretted = await other.table.send("say", { text: "two" });
  t.mock.timers.tick(5);
  await open.table.send("say", { text: "three" });

  await reconnect(open);
  other.table.outbox.discard(regretted);
  await open.server.answer();
  await open.server.answer();
  assert.deepEqual([texts(open.server), listed(open.table)], [["one", "three"], []]);
});

test("forgetting a seat forgets what it left unsent, and no other seat's", async (t) => {
  const { table, server, client, storage } = await seated(t);
  await server.hangUp();
  await table.send("say", { text: "/w gm psst" });
  client.forget({ table: "barrow", seat: "bob" });
  assert.equal(storage.length, 1);
  client.forget({ table: "barrow", seat: "ann" });
  assert.equal(storage.length, 0);
});
