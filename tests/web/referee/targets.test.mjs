import assert from "node:assert/strict";
import { test } from "node:test";

// The module's controls need these to load.
globalThis.HTMLElement = class {};
globalThis.customElements = { define() {} };
const { Targets } = await import("../../../server/tableside_server/web/fight/targets.js");

const queued = (type, state = "queued") => ({ state, command: { type } });

test("a round that waits in the outbox moves the foes' attacks along", () => {
  const firstAttacked = (...entries) =>
    new Targets({
      attending: ["a", "b", "c"].map((id) => ({ id, armour_class: 5 })),
      foes: [{ id: "eel", number: 1 }],
      initiative: { round: 2 },
      outbox: { entries },
    }).inTurn("eel")[0];
  assert.equal(firstAttacked(), "b");
  assert.equal(firstAttacked(queued("next_round"), queued("say")), "c");
  assert.equal(firstAttacked(queued("end_encounter"), queued("next_round")), "a");
  assert.equal(firstAttacked(queued("next_round", "refused"), queued("next_round", "held")), "b");
});
