import assert from "node:assert/strict";
import { test } from "node:test";
import { eveningInWords, percent } from "../../../server/tableside_server/web/core/words.js";

test("a group's odds show as a percentage, however long their fraction", () => {
  const vast = 6n ** 2000n;
  const fractions = [vast / 3n + 1n, vast - 1n, 1n].map((above) => `${above}/${vast}`);
  assert.deepEqual(fractions.map(percent), ["33%", ">99.9%", "<0.1%"]);
  assert.deepEqual(["0", "20/27", "1", 0.995].map(percent), ["0%", "74%", "100%", "99.5%"]);
});

test("half a percent rounds up, as it does in an event's words", () => {
  assert.deepEqual(["1/8", "5/8", "23/40"].map(percent), ["13%", "63%", "58%"]);
});

test("an evening's date is given once", () => {
  const date = new Date(2026, 2, 6, 19);
  const listed = (name) => eveningInWords({ name, started: date.getTime() });
  const month = date.toLocaleDateString([], { month: "long" });
  for (const name of [`Friday 6 ${month}`, `Friday, ${month} 6`]) {
    assert.equal(listed(name), `${name}, 2026`);
  }
  for (const name of [`6 ${month} 2026`, `Crypt, ${date.toLocaleDateString()}`]) {
    assert.equal(listed(name), name);
  }
  for (const name of ["Session 6", `The long ${month}`]) {
    assert.equal(listed(name), `${name}, ${date.toLocaleDateString()}`);
  }
});
