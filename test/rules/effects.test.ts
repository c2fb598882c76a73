import fc from "fast-check";
import { expect, test } from "vitest";
import { appliedEffect } from "../../src/cards/effects.ts";
import { underChanges } from "../../src/schema/under-changes.ts";
import { applyChange, stateOf } from "../../src/ledger/change.ts";
import { suitOf } from "../../src/rules/armor.ts";
import { derivedOf, guardGradeOf, PLAIN_CREATURE, scaledHealth } from "../../src/rules/creature.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { stacksOf } from "../../src/rules/statuses.ts";
import { sum } from "../../src/rules/tables.ts";
import { check, whole } from "./support.ts";

const add = (bonus, value) => ({ key: `system.bonuses.${bonus}`, type: "add", value: String(value) });
const wearing = (suit, changes, more) => underChanges({ ...PLAIN_CREATURE, suit: suitOf(suit), ...more }, changes);
const gradeOf = (creature, rules) => derivedOf(creature, { ...STANDARD_RULES, ...rules }).grade.total;

test("effects add at most 2 to a grade, and penalties and Corroding come off afterwards", () => {
  check(fc.array(whole(-3, 3), { maxLength: 5 }), whole(0, 3), (amounts, corroding) => {
    const changes = amounts.map((amount) => add("grade", amount));
    const creature = wearing({ class: "heavy" }, changes, { stacks: stacksOf({ corroding }) });
    const gained = sum(amounts.filter((amount) => amount > 0));
    const lost = gained - sum(amounts) + corroding;
    expect(gradeOf(creature)).toBe(Math.max(0, 5 + Math.min(2, gained) - lost));
    expect(gradeOf(creature, { mostGradeBonus: null })).toBe(Math.max(0, 5 + gained - lost));
  });
});

test("bracing adds nothing without a suit, 1 in a suit and 2 in a powered one, within the same limit", () => {
  const brace = [add("suitGrade", 1), add("poweredGrade", 1)];
  const suits = [{ class: "unarmored" }, { class: "heavy" }, { class: "heavy", powered: true }];
  expect(suits.map((suit) => gradeOf(wearing(suit, brace)))).toEqual([0, 6, 7]);
  expect(gradeOf(wearing(suits[2], [...brace, add("grade", 1)]))).toBe(7);
});

test("a guard is cover with its suit's own grade, while it can act", () => {
  const changes = [add("guards", true), add("grade", 2)];
  const states = [{ stacks: stacksOf({ corroding: 3 }) }, { down: true }, { conditions: new Set(["paralyzed"]) }];
  const grades = states.map((state) => guardGradeOf(wearing({ class: "heavy" }, changes, state), STANDARD_RULES));
  expect(grades).toEqual([5, null, null]);
  expect(guardGradeOf(wearing({ class: "heavy" }, []), STANDARD_RULES)).toBeNull();
});

test("a rank's health rounds up", () => {
  expect([50, 150, 200].map((healthPercent) => scaledHealth(7, { healthPercent }))).toEqual([11, 18, 21]);
});

const effect = (name, timing) =>
  appliedEffect({ name, img: null, trigger: "hit", turns: null, statuses: [], changes: [], ...timing });
const stance = (name) => effect(name, { untilTurnStart: true, group: "manoeuvre" });

function namesAfter(...changes) {
  const start = stateOf({ health: { value: 9, max: 9, necrotic: 0, mended: 0 }, stacks: stacksOf() });
  const end = changes.reduce((state, change) => applyChange(state, change, { id: "card-step", max: 9 }), start);
  return end.effects.map(({ name }) => name);
}

test("an effect that lasts until a turn starts outlasts a turn's end, but not a turn's start or a combat's end", () => {
  const aim = { effects: [stance("Aim")] };
  const ends = [{ turnEnd: {} }, { turnStart: true }, { clear: true }];
  expect(ends.map((change) => namesAfter(aim, change))).toEqual([["Aim"], [], []]);
});

test("effects of one group end each other, and no others", () => {
  const gained = [effect("Numb", { turns: 3 }), stance("Aim"), effect("Marked"), stance("Brace")];
  expect(namesAfter(...gained.map((each) => ({ effects: [each] })))).toEqual(["Numb", "Marked", "Brace"]);
});
