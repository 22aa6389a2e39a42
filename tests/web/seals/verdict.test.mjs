import assert from "node:assert/strict";
import { test } from "node:test";
import { judge } from "../../../server/tableside_server/web/seals/verdict.js";

/** The verdict on a roll with the nonce `got`, in a browser that sent "aa" and first saw `first`. */
function why(first, got) {
  const roll = { character: "c1", secrecy: "hidden", proof: "sealed", nonce: got, success: true };
  const kept = { nonces: { c1: "aa" }, shown: { c1: { nonce: first, success: true } } };
  return judge({ kept, rolled: new Map([["c1", roll]]) }, "c1").why;
}

test("a roll made again after a restore is said to have changed", () => {
  assert.equal(why("aa", "bb"), "The roll is not as it first appeared.");
});

test("a nonce that the server swapped is blamed on the server", () => {
  assert.match(why("bb", "bb"), /did not use this browser's share/);
});
