import { describe, expect, test } from "vitest";
import { attackRollOf, attackTotal, diceToRoll, hazardOf } from "../../src/rules/attack.ts";
import { combineModes, d20Count, d20Test } from "../../src/rules/d20.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { stacksOf } from "../../src/rules/statuses.ts";
import { damageOf, partOf } from "../../src/rules/weapon.ts";
import { resolve, ROLL } from "./support.ts";

const rot = { parts: { dice: "1d6", type: "necrotic" }, faces: [[5]] };

describe("The attack roll", () => {
  test.each([
    ["reaching Evasion hits", { d20: [7], roll: { bonus: 3 } }, "hit", 10],
    ["one short misses", { d20: [6], roll: { bonus: 3 } }, "miss", 10],
    ["a natural 1 misses", { d20: [1], roll: { bonus: 30 } }, "miss", 10],
    ["a natural 2 need not", { d20: [2], roll: { bonus: 30 } }, "hit", 10],
    ["a natural 20 is a critical", { d20: [20], roll: { bonus: -30 } }, "critical", 10],
    ["half cover", { d20: [11], cover: "half" }, "miss", 12],
    ["three-quarters cover", { d20: [15], cover: "threeQuarters" }, "hit", 15],
    ["advantage keeps the higher", { d20: [3, 20], roll: { mode: "advantage" } }, "critical", 10],
    ["disadvantage the lower", { d20: [3, 20], roll: { mode: "disadvantage" } }, "miss", 10],
    ["a hazard always connects", { d20: [], attack: { roll: null } }, "hit", 10],
    ["a miss ruled a hit", { d20: [1], ruling: { verdict: "hit" } }, "hit", 10],
    ["a critical ruled a hit stays one", { d20: [20], ruling: { verdict: "hit" } }, "critical", 10],
    ["a critical ruled defended", { d20: [20], ruling: { verdict: "defended" } }, "defended", 10],
  ])("%s", (_, spec, outcome, evasion) => {
    expect(resolve({ ...rot, ...spec })).toMatchObject({
      outcome,
      evasion,
      damage: ["hit", "critical"].includes(outcome) ? 5 : 0,
    });
  });

  test("a miss does nothing at all", () => {
    const miss = resolve({
      parts: { dice: "1d6", type: "fire" },
      faces: [[5]],
      d20: [2],
      ignition: 10,
      weapon: { magic: 3 },
    });
    expect(miss).toEqual({
      outcome: "miss",
      evasion: 10,
      steps: null,
      ignition: null,
      damage: 0,
      necrotic: 0,
      gains: {},
    });
  });

  test("half rounds down, and both scales take the N boxes along", () => {
    expect([0.5, 2].map((scale) => resolve({ ...rot, ruling: { scale } }))).toMatchObject([
      { damage: 2, necrotic: 2 },
      { damage: 10, necrotic: 10 },
    ]);
  });

  test("any amount of advantage and disadvantage together is a plain roll", () => {
    const lists = [[], ["advantage", "normal"], ["disadvantage"], ["advantage", "advantage", "disadvantage"]];
    expect(lists.map(combineModes)).toEqual(["normal", "advantage", "disadvantage", "normal"]);
    expect(lists.map(combineModes).map(d20Count)).toEqual([1, 2, 2, 1]);
    expect(attackTotal({ ...ROLL, mode: "disadvantage", bonus: 4 }, [9, 12])).toBe(13);
  });

  test("Distracted costs a point a stack and Stunned gives disadvantage, as the house rules say", () => {
    const stacks = stacksOf({ distracted: 2, stunned: 1 });
    expect(d20Test(5, [], stacksOf(), STANDARD_RULES)).toEqual({ mode: "normal", bonus: 5 });
    expect(d20Test(5, [], stacks, STANDARD_RULES)).toEqual({
      mode: "disadvantage",
      bonus: 3,
      reasons: [{ mode: "disadvantage", cause: "own.stunned" }],
    });
    const rules = { ...STANDARD_RULES, stunnedDisadvantage: false, perStack: { distracted: 3 } };
    expect(d20Test(5, [{ mode: "advantage", cause: "chosen" }], stacks, rules)).toMatchObject({
      mode: "advantage",
      bonus: -1,
    });
  });

  test("a critical doubles each term in place, an NPC's only by the house rule", () => {
    const part = partOf({ dice: "1d8 + 2d4", type: "slashing" });
    const counts = (byCharacter, rules, d20) =>
      diceToRoll(part, attackRollOf({ mode: "normal", bonus: 0 }, byCharacter, { ...STANDARD_RULES, ...rules }), [
        d20,
      ]).map(({ count }) => count);
    const single = { npcCriticalDoubles: false };
    expect([counts(true, single, 20), counts(false, {}, 20), counts(false, single, 20), counts(true, {}, 19)]).toEqual([
      [2, 4],
      [2, 4],
      [1, 2],
      [1, 2],
    ]);
    expect(diceToRoll(part, null, [])).toEqual(part.dice);
  });
});

describe("Elemental Effects", () => {
  const hitWith = (parts, spec) =>
    resolve({
      parts: [parts].flat().map((part) => ({ dice: "1d4", delivery: "kinetic", ...part })),
      faces: [[2], [2], [2]],
      ...spec,
    });

  test.each([
    ["cold", { chilled: 1 }],
    ["electric", { distracted: 1 }],
    ["acid", { corroding: 1 }],
    ["fire", { burning: 1 }],
    ["psychic", {}],
    ["poison", {}],
  ])("%s on a hit that armor stops gives %j, and nothing to the immune", (type, gains) => {
    expect(hitWith([{ type }, { type }], { defense: { grade: 5 }, ignition: 10 }).gains).toEqual(gains);
    expect(hitWith({ type: "piercing", element: type }, { defense: { immune: [type] }, ignition: 10 }).gains).toEqual(
      {},
    );
  });

  test("Psychic stuns when the attack wounds", () => {
    expect(hitWith([{ type: "slashing" }, { type: "psychic" }]).gains).toEqual({ stunned: 1 });
  });

  test("the highest Acid X counts", () => {
    const parts = [
      { type: "acid", potency: 2 },
      { type: "acid", potency: 3 },
      { type: "force", potency: 9 },
    ];
    expect(hitWith(parts).gains).toEqual({ corroding: 3 });
  });

  test.each([
    ["resistant", {}, 9],
    ["flammable", {}, 7],
    ["very", {}, 5],
    ["extremely", {}, 3],
    ["resistant", { least: "very" }, 5],
    ["extremely", { least: "very" }, 3],
    ["extremely", { least: "very", override: "resistant" }, 9],
  ])("a target that is %s, with %j, ignites on %i", (flammability, kindling, needed) => {
    const light = (ignition) =>
      hitWith(
        { type: "fire" },
        { defense: { flammability }, ignition, attack: { kindling: { least: null, override: null, ...kindling } } },
      );
    expect([light(needed), light(needed - 1), light(null)].map(({ ignition, gains }) => [ignition, gains])).toEqual([
      [{ face: needed, needed }, { burning: 1 }],
      [{ face: needed - 1, needed }, {}],
      [null, {}],
    ]);
  });

  test("a status's own damage causes none, and a hazard's does", () => {
    const tick = hitWith([{ type: "acid" }, { type: "necrotic" }], { attack: { elemental: false } });
    expect(tick).toMatchObject({ damage: 4, necrotic: 0, ignition: null });
    expect(tick.gains).toEqual({});
    expect(hazardOf(damageOf({ kind: "power", parts: [] }))).toMatchObject({
      roll: null,
      elemental: true,
      kindling: { least: null, override: null },
    });
  });
});
