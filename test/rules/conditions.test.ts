import { expect, test } from "vitest";
import { suitOf } from "../../src/rules/armor.ts";
import { canAct, CONDITIONS, conditionsOf, exposureOf, ownReasons } from "../../src/rules/conditions.ts";
import { defenseOf, derivedOf, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { chosen, combineModes, withReasons } from "../../src/rules/d20.ts";
import { isNear, speedsSpent } from "../../src/rules/distance.ts";
import { restHits } from "../../src/rules/health.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { checkOf } from "../../src/rules/rolls.ts";
import { stacksOf } from "../../src/rules/statuses.ts";

const marked = (...conditions) => ({ ...PLAIN_CREATURE, conditions: new Set(conditions) });
const sign = (reasons) =>
  ({ normal: "=", advantage: "+", disadvantage: "-" })[combineModes(reasons.map(({ mode }) => mode))];

function summaryOf(creature, rules = STANDARD_RULES) {
  const [near, far] = [true, false].map((each) => exposureOf(creature, each, rules));
  const modes = [
    ownReasons(creature, "attacks", rules),
    ownReasons(creature, "checks", rules),
    near.reasons,
    far.reasons,
  ];
  const { speed } = derivedOf(creature, rules);
  return [
    modes.map(sign).join(""),
    speed.total,
    canAct(creature, rules),
    near.cover,
    far.cover,
    defenseOf(creature, rules).flammability,
  ];
}

const PLAIN = ["====", 30, true, "none", "none", "resistant"];

/** Its attack rolls, its checks, and attack rolls against it from near and from far; then speed, and whether it can act. */
const TABLE = {
  dead: ["====", 0, false],
  unconscious: ["==++", 0, false],
  prone: ["-=+-", 15],
  blinded: ["-=++"],
  deafened: [],
  frightened: ["--=="],
  charmed: [],
  grappled: ["====", 0],
  restrained: ["-=++", 0],
  paralyzed: ["==++", 0, false],
  poisoned: ["--=="],
  invisible: ["+=--"],
  halfCover: ["====", 30, true, "none", "half"],
  threeQuartersCover: ["====", 30, true, "none", "threeQuarters"],
  soaked: ["====", 30, true, "none", "none", "extremely"],
};

test.each(CONDITIONS)("%s does what the rules' table says, and nothing as a plain marker", (condition) => {
  expect(summaryOf(marked(condition))).toEqual(Object.assign([...PLAIN], TABLE[condition]));
  expect(summaryOf(marked(condition), { ...STANDARD_RULES, conditionsWork: false })).toEqual(PLAIN);
});

test("each reason names its condition, and for Prone the distance", () => {
  const causes = (near) =>
    exposureOf(marked("prone", "blinded"), near, STANDARD_RULES).reasons.map(({ cause }) => cause);
  expect([causes(true), causes(false)]).toEqual([
    ["near.prone", "target.blinded"],
    ["far.prone", "target.blinded"],
  ]);
  expect(ownReasons(marked("poisoned"), "checks", STANDARD_RULES)).toEqual([
    { mode: "disadvantage", cause: "own.poisoned" },
  ]);
});

test("a character who is down is unconscious, an NPC is defeated, and neither acts under any house rule", () => {
  const down = { ...PLAIN_CREATURE, down: true };
  expect([{ ...down, isCharacter: true }, down].map((each) => conditionsOf(each, STANDARD_RULES))).toEqual([
    ["unconscious"],
    ["dead"],
  ]);
  expect(canAct(down, { ...STANDARD_RULES, conditionsWork: false })).toBe(false);
});

test("the better cover counts, and the slower condition, after stacks", () => {
  expect(exposureOf(marked("threeQuartersCover", "halfCover"), false, STANDARD_RULES).cover).toBe("threeQuarters");
  const speedOf = (creature) => derivedOf({ ...creature, stacks: stacksOf({ chilled: 1 }) }, STANDARD_RULES).speed;
  expect(speedOf(marked("prone"))).toMatchObject({ total: 12, terms: [{}, {}, { source: "prone", value: -13 }] });
  expect(speedOf(marked("prone", "grappled"))).toMatchObject({
    total: 0,
    terms: [{}, {}, { source: "grappled", value: -25 }],
  });
  expect(speedOf(marked("blinded")).terms).toHaveLength(2);
});

test("an effect sets a least flammability, and never lowers the usual one", () => {
  const levelOf = (flammability, least) =>
    defenseOf({ ...PLAIN_CREATURE, flammability, leastFlammability: new Set([least]) }, STANDARD_RULES).flammability;
  expect([levelOf("resistant", "very"), levelOf("very", "flammable"), levelOf("flammable", "soggy")]).toEqual([
    "very",
    "very",
    "flammable",
  ]);
});

test("two sources that cancel out still cancel a third", () => {
  const cancelled = withReasons({ mode: "advantage", bonus: 0 }, chosen("disadvantage"));
  expect([cancelled.mode, withReasons(cancelled, chosen("advantage")).mode]).toEqual(["normal", "normal"]);
});

test.each([
  ["light", false, "dex", {}, ["untrained"]],
  ["light", false, "dex", { untrainedDisadvantage: false }, undefined],
  ["light", false, "str", {}, undefined],
  ["unarmored", false, "dex", {}, undefined],
  ["heavy", true, "str", {}, ["powered"]],
  ["heavy", true, "str", { poweredAdvantage: false }, undefined],
  ["heavy", true, "con", {}, undefined],
  ["heavy", false, "str", {}, undefined],
])(
  "untrained in %s armor (powered: %s), a check of %s under %j has the reasons %j",
  (armor, powered, ability, rules, causes) => {
    const creature = { ...PLAIN_CREATURE, armorProficiencies: new Set(), suit: suitOf({ class: armor, powered }) };
    const { reasons, mode } = checkOf(creature, { ability, trained: false }, { ...STANDARD_RULES, ...rules });
    expect([reasons?.map(({ cause }) => cause), mode]).toEqual([
      causes,
      { untrained: "disadvantage", powered: "advantage" }[causes] ?? "normal",
    ]);
  },
);

test("only so many short rests heal, and a long one always does", () => {
  expect([0, 1, 2].map((taken) => restHits("short", 21, taken, 2))).toEqual([6, 6, 0]);
  expect([restHits("short", 21, 9, null), restHits("long", 21, 9, 2)]).toEqual([6, 21]);
});

test("a diagonal neighbour is within 5 ft, and a move is banded by speed", () => {
  expect([5, 7.5, 7.9].map(isNear)).toEqual([true, true, false]);
  expect([0, 30, 30.05, 35, 60, 65, Infinity].map((feet) => speedsSpent(feet, 30))).toEqual([
    1,
    1,
    1,
    2,
    2,
    3,
    Infinity,
  ]);
  expect([0, 5].map((feet) => speedsSpent(feet, 0))).toEqual([1, Infinity]);
});
