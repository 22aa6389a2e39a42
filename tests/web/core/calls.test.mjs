import assert from "node:assert/strict";
import { test } from "node:test";
import { Call, outcomeOf } from "../../../server/tableside_server/web/core/calls.js";
import { verdictOdds } from "../../../server/tableside_server/web/core/verdict-odds.js";
import { percent } from "../../../server/tableside_server/web/core/words.js";

const BORIN = { character: "b", name: "Borin" };
const called = (fields) => ({ kind: "called", secrecy: "blind", rollers: [BORIN], ...fields });
const about = (kind, fields) => ({ kind, secrecy: "blind", ...BORIN, ...fields });

/** The same call must come of its events whether they arrive live or as history, newest first. */
function callsFrom(...story) {
  const events = story.map((event, at) => ({ ...event, call: "c", cursor: String(at), at }));
  return [events, [...events].reverse()].map((arriving) => {
    const call = new Call("c");
    for (const event of arriving) call.learn(event);
    return call;
  });
}

test("undoing a void brings back what stood before it", () => {
  const voided = [called(), about("rolled"), about("overruled"), about("voided")];
  for (const [more, ruling] of [
    [[], "void"],
    [[about("unvoided")], "overruled"],
    [[about("unvoided", { ruling: "failure" })], "failure"],
    [[about("unvoided"), about("voided")], "void"],
  ]) {
    for (const call of callsFrom(...voided, ...more)) {
      assert.equal(call.rollers.get("b").ruling, ruling);
    }
  }
});

test("the last verdict stands, and a changed outcome has words to tell again", () => {
  const story = [
    called({ on_success: "You duck", on_failure: "You burn" }),
    about("rolled", { success: true }),
    { kind: "concluded", headline: "1 of 1" },
    about("told", { text: "You duck" }),
    about("overruled", { success: false }),
    { kind: "concluded", headline: "0 of 1" },
  ];
  for (const [length, untold, headline, outcome] of [
    [3, true, "1 of 1", "success"],
    [4, false, "1 of 1", "success"],
    [6, true, "0 of 1", "failure"],
  ]) {
    for (const call of callsFrom(...story.slice(0, length))) {
      const found = [call.untold, call.conclusion.headline, outcomeOf(call.rollers.get("b"))];
      assert.deepEqual(found, [untold, headline, outcome]);
    }
  }
});

test("a verdict's odds are those of the rollers who still count", () => {
  const rollers = ["1/2", "1/3", "1/4"].map((odds, at) => ({ character: `${at}`, name: "", odds }));
  const excused = (...characters) => ({ kind: "cancelled", characters });
  const [voided, unvoided] = ["voided", "unvoided"].map((kind) => about(kind, { character: "0" }));
  for (const [verdict, group, story, odds] of [
    ["all", "1/24", [], "1/24"],
    ["all", "1/24", [excused("2")], "1/6"],
    ["any", "3/4", [excused("2")], "4/6"],
    ["half", "7/24", [excused("2")], "4/6"],
    ["all", "1/24", [voided], "1/12"],
    ["all", "1/24", [voided, excused("2")], "1/3"],
    ["all", "1/24", [voided, unvoided], "1/24"],
    ["all", "1/24", [excused("0", "1", "2")], undefined],
    ["all", undefined, [excused("2")], undefined],
    ["contest", "1/5", [], "1/5"],
    ["contest", "1/5", [excused("2")], undefined],
  ]) {
    for (const call of callsFrom(called({ verdict, group, rollers }), ...story)) {
      assert.equal(verdictOdds(call), odds);
    }
  }
});

test("a verdict that is certain for those who still count shows as 100% or 0%", () => {
  const excused = { kind: "cancelled", characters: ["2"] };
  for (const [verdict, chances, shown] of [
    ["half", ["1", "1", "1/2"], "100%"],
    ["any", ["1", "1/6", "1/2"], "100%"],
    ["all", ["0", "1/6", "1/2"], "0%"],
    ["any", ["9999/10000", "1/6", "1/2"], ">99.9%"],
    ["all", ["1/10000", "1/6", "1/2"], "<0.1%"],
  ]) {
    const rollers = chances.map((odds, at) => ({ character: `${at}`, name: "", odds }));
    for (const call of callsFrom(called({ verdict, group: "1/2", rollers }), excused)) {
      assert.equal(percent(verdictOdds(call)), shown);
    }
  }
});

test("a contest's rollers fall into two sides, and any other call's into one", () => {
  const rollers = [BORIN, { character: "z", name: "Zed" }, { character: "s", name: "Sylva" }];
  const names = (call) => call.sides.map((side) => side.map(({ name }) => name));
  for (const call of callsFrom(called({ rollers, verdict: "contest", opponents: ["z"] }))) {
    assert.deepEqual(names(call), [["Borin", "Sylva"], ["Zed"]]);
  }
  for (const call of callsFrom(called({ rollers }))) {
    assert.deepEqual(names(call), [["Borin", "Zed", "Sylva"], []]);
  }
});
