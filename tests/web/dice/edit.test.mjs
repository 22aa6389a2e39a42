import assert from "node:assert/strict";
import { test } from "node:test";
import { asChatRoll, withBonus, withDie } from "../../../server/tableside_server/web/dice/edit.js";

const BONUSES = {
  "": "1",
  "1d20": "1d20 + 1",
  "1d20-1": "1d20",
  "1d20 − 3": "1d20 - 2",
  "2-in-6": "3-in-6",
  "6 in 6 # sure": "6 in 6 # sure",
  "1d20+2>=15": "1d20 + 3>=15",
  "3d6 <= 12 climb": "3d6 <= 13 climb",
  "3d6<=@str": "3d6<=@str + 1",
  "1d20+5 shove": "1d20 + 6 shove",
  "1d20 # door 2-1": "1d20 + 1 # door 2-1",
  "/gmr 1d8, then run": "/gmr 1d8 + 1, then run",
  "/w gm 1d6": "/w gm 1d6 + 1",
  "1d8[sword +1]": "1d8[sword +1] + 1",
  "3d6!>=5": "3d6!>=5 + 1",
  "4d6 kh3 Strength": "4d6 kh3 + 1 Strength",
  "7d10count>=6f<=1": "7d10count>=6f<=1 + 1",
  "3d6 x 10gp": "3d6 x 10 + 1gp",
  "1d6 x 1,000 gold": "1d6 x 1,000 + 1 gold",
  "(1d8+4)*-2": "(1d8+4)*-2 + 1",
  "1d20 + @dex>=12": "1d20 + @dex + 1>=12",
  "4dF>=0": "4dF + 1>=0",
  "20 # luck": "21 # luck",
};

for (const [typed, edited] of Object.entries(BONUSES)) {
  test(`+1 on "${typed}"`, () => assert.equal(withBonus(typed, 1), edited));
}

test("taking a bonus off does not turn the target into an explosion's condition", () => {
  assert.equal(withBonus("1d6!+1>=5", -1), "1d6! >=5");
});

const DICE = {
  "": "1d6",
  "/br": "/br 1d6",
  d6: "2d6",
  "1d6+2 axe": "2d6+2 axe",
  "1d8 + 2d6>=9": "1d8 + 3d6>=9",
  "1d20 # was 1d6": "1d20 + 1d6 # was 1d6",
  "1d66": "1d66 + 1d6",
  "1d8-1d6": "1d8-1d6 + 1d6",
  "1d6*10": "1d6*10 + 1d6",
  "2-in-6 listen": "2d6<=2 listen",
};

for (const [typed, edited] of Object.entries(DICE)) {
  test(`a d6 on "${typed}"`, () => assert.equal(withDie(typed, 6), edited));
}

test("a roll for one player keeps its comment, or else takes its label as one", () => {
  for (const [text, label, line] of [
    ["1d6", "", "/r 1d6"],
    ["/roll 1d6", "Bet", "/r 1d6 # Bet"],
    ["1d6 #", "/me [[1d20]]", "/r 1d6 # /me [[1d20]]"],
    ["1d20+5 shove", "Bet", "/r 1d20+5 shove"],
    ["/w Cy [[1d6]]", "", "/r /w Cy [[1d6]]"],
  ]) {
    assert.equal(asChatRoll(text, label), line);
  }
});
