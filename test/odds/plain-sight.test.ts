import fc from "fast-check";
import { expect, test } from "vitest";
import { oddsOf, warningOf } from "../../src/odds/odds.ts";
import { estimatedTarget, inPlainSight } from "../../src/odds/plain-sight.ts";
import { ARMOR_CLASSES, suitOf } from "../../src/rules/armor.ts";
import { CONDITIONS, exposureOf } from "../../src/rules/conditions.ts";
import {
  ABILITIES,
  defenseOf,
  derivedOf,
  NUMERIC_BONUSES,
  PLAIN_CREATURE,
  ROLL_KINDS,
  TYPE_SETS,
} from "../../src/rules/creature.ts";
import { EDGES } from "../../src/rules/d20.ts";
import { DAMAGE_TYPES } from "../../src/rules/damage-types.ts";
import { FLAMMABILITIES } from "../../src/rules/defense.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { stacksOf, STATUSES } from "../../src/rules/statuses.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { check, whole } from "../rules/support.ts";
import { attackWith } from "./support.ts";

const CHECKS = { ...tableOf(ABILITIES, (ability) => ({ ability })), stealth: { ability: "dex", skill: "stealth" } };

const setOf = (all, maxLength = all.length) => fc.subarray([...all], { maxLength }).map((some) => new Set(some));
const edgeEffects = (name, secret) =>
  fc.array(
    fc
      .record({ mode: fc.constantFrom(...EDGES), kind: fc.constantFrom(...ROLL_KINDS) })
      .map((edge) => ({ ...edge, name, secret })),
    { maxLength: 3 },
  );

const anyRules = fc
  .record({ evasionBase: whole(6, 10), conditionsWork: fc.boolean(), corroding: whole(0, 2) })
  .map(({ corroding, ...rules }) => ({
    ...STANDARD_RULES,
    ...rules,
    perStack: { ...STANDARD_RULES.perStack, corroding },
  }));

const anyLook = fc.record({
  armor: fc.constantFrom(...ARMOR_CLASSES),
  grade: whole(0, 9),
  stacks: fc.record(tableOf(STATUSES, () => whole(0, 3))),
  conditions: setOf(CONDITIONS, 3),
  marks: edgeEffects("Marked", false),
});

const anySecrets = fc.record({
  fields: fc.record({
    isCharacter: fc.boolean(),
    abilities: fc.record(tableOf(ABILITIES, () => whole(-3, 5))),
    proficiency: whole(0, 6),
    level: whole(1, 10),
    toughness: whole(0, 5),
    flammability: fc.constantFrom(...FLAMMABILITIES),
    leastFlammability: setOf(FLAMMABILITIES),
    armorProficiencies: setOf(ARMOR_CLASSES),
    bonuses: fc.record(tableOf(NUMERIC_BONUSES, () => whole(-2, 2))),
    ...tableOf(TYPE_SETS, () => setOf(DAMAGE_TYPES)),
  }),
  suit: fc.record({ evasion: fc.option(whole(-2, 9)), powered: fc.boolean() }),
  effects: edgeEffects("Cloaking Field", true),
});

/** A creature of this look. How much of its grade comes from a bonus, and how much from its suit, is a secret too. */
function creatureOf({ armor, grade, marks, ...look }, { fields, suit, effects }) {
  const all = [...effects, ...marks];
  const suited = (own) => ({ ...PLAIN_CREATURE, ...fields, suit: suitOf({ ...suit, class: armor, grade: own }) });
  const bonus = derivedOf(suited(20), STANDARD_RULES).grade.total - 20;
  return {
    ...suited(grade - bonus),
    ...look,
    edgeEffects: all,
    ...tableOf(EDGES, (edge) => new Set(all.filter(({ mode }) => mode === edge).map(({ kind }) => kind))),
  };
}

const estimateOf = (creature, rules = STANDARD_RULES, near = false) =>
  estimatedTarget(creature, exposureOf(creature, near, rules), CHECKS, rules);

const wearing = (spec, more) => ({ ...PLAIN_CREATURE, suit: suitOf(spec), ...more });
const SHOTGUN = { parts: [{ dice: "4d4", type: "piercing" }] };

test("two creatures that look alike give one estimate, whatever they hide", () => {
  check(anyLook, anySecrets, anySecrets, anyRules, fc.boolean(), (look, secrets, others, rules, near) => {
    const one = creatureOf(look, secrets);
    const other = creatureOf(look, others);
    expect(inPlainSight(one, rules)).toEqual(inPlainSight(other, rules));
    expect(estimateOf(one, rules, near)).toEqual(estimateOf(other, rules, near));
  });
});

test("what is in plain sight has the creature's class, present grade, statuses and conditions", () => {
  check(anyLook, anySecrets, anyRules, (look, secrets, rules) => {
    const creature = creatureOf(look, secrets);
    const seen = inPlainSight(creature, rules);
    expect([seen.suit.class, seen.stacks, seen.conditions]).toEqual([look.armor, look.stacks, look.conditions]);
    expect(defenseOf(seen, rules).grade).toBe(defenseOf(creature, rules).grade);
  });
});

test("a hit that can't wound by the estimate can't wound the creature itself", () => {
  const anyWeapon = fc.record({
    parts: fc.tuple(
      fc.record({
        dice: fc.constantFrom("4d4", "1d4 + 3", "2d6"),
        type: fc.constantFrom("piercing", "slashing", "fire"),
      }),
    ),
    ap: whole(0, 1),
    magic: fc.constantFrom(0, 0, 0, 1),
  });
  let stopped = 0;
  check(anyLook, anySecrets, anyWeapon, (look, secrets, weapon) => {
    const creature = creatureOf(look, secrets);
    const hit = { ...attackWith(weapon), roll: null };
    const estimate = estimateOf(creature);
    if (oddsOf(hit, estimate, STANDARD_RULES).wound > 0) return;
    stopped += 1;
    expect(oddsOf(hit, { ...estimate, defense: defenseOf(creature, STANDARD_RULES) }, STANDARD_RULES).wound).toBe(0);
  });
  expect(stopped).toBeGreaterThan(10);
});

test("Corroding comes off the grade once, and Stunned off the class's Evasion", () => {
  const creature = wearing({ class: "heavy", evasion: 9 }, { stacks: stacksOf({ corroding: 2, stunned: 1 }) });
  expect(estimateOf(creature).defense).toMatchObject({ grade: 3, evasion: 9 });
});

test("a shotgun wounds heavy armor by a character's critical or by magic, and never in an NPC's hands", () => {
  const warningFor = (weapon, options) =>
    warningOf(oddsOf(attackWith(weapon, options), estimateOf(wearing({ class: "heavy" })), STANDARD_RULES));
  expect([
    warningFor(SHOTGUN),
    warningFor({ ...SHOTGUN, magic: 1 }),
    warningFor(SHOTGUN, { byCharacter: false }),
  ]).toEqual(["onlyByCritical", null, "never"]);
});

test("distance, conditions and an effect that is no secret give advantage, and a secret one does not", () => {
  const edges = [
    { mode: "disadvantage", kind: "attacked", name: "Cloaking Field", secret: true },
    { mode: "advantage", kind: "attacked", name: "Marked", secret: false },
  ];
  const creature = wearing(
    { class: "light" },
    { conditions: new Set(["prone", "halfCover"]), edgeEffects: edges, ...tableOf(EDGES, () => new Set(["attacked"])) },
  );
  const marked = { mode: "advantage", cause: "target.effect", name: "Marked" };
  expect([true, false].map((near) => estimateOf(creature, STANDARD_RULES, near))).toMatchObject([
    { cover: "none", reasons: [marked, { mode: "advantage", cause: "near.prone" }] },
    { cover: "half", reasons: [marked, { mode: "disadvantage", cause: "far.prone" }] },
  ]);
});

test("a creature that is seen to be down or paralyzed fails a Dexterity check, and any other adds nothing", () => {
  const nimble = { abilities: { ...PLAIN_CREATURE.abilities, dex: 5 } };
  const states = [{}, { down: true }, { conditions: new Set(["paralyzed"]) }];
  expect(states.map((state) => estimateOf(wearing({ class: "light" }, { ...nimble, ...state })).tests.dex)).toEqual([
    { mode: "normal", bonus: 0 },
    { mode: "normal", bonus: 0, fails: true },
    { mode: "normal", bonus: 0, fails: true },
  ]);
});
