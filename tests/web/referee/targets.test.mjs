import assert from "node:assert/strict";
import { test } from "node:test";

// The module's controls need these to load.
globalThis.HTMLElement = class {};
globalThis.customElements = { define() {} };
const { Targets } = await import("../../../server/tableside_server/web/fight/targets.js");

const queued = (type, fields = {}, state = "queued") => ({ state, command: { type, fields } });
const begin = (round, state) => queued("next_round", { round }, state);

test("a round that waits in the outbox moves the foes' attacks along", () => {
  const firstAttacked = (...entries) =>
    new Targets({
      attending: ["a", "b", "c"].map((id) => ({ id, armour_class: 5 })),
      foes: [{ id: "eel", number: 1 }],
      initiative: { round: 2 },
      outbox: { entries },
    }).inTurn("eel")[0];
  assert.equal(firstAttacked(), "b");
  assert.equal(firstAttacked(begin(3), queued("say")), "c");
  assert.equal(firstAttacked(begin(2)), "b", "it has begun, and only its reply was lost");
  assert.equal(firstAttacked(queued("end_encounter"), begin(1)), "a");
  assert.equal(firstAttacked(begin(3, "refused"), begin(3, "held")), "b");
});
