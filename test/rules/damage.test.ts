import { describe, expect, test } from "vitest";
import { keptFaces } from "../../src/rules/damage.ts";
import { anyAttack, check, resolve, whole } from "./support.ts";

const buckshot = { parts: { dice: "4d4", type: "piercing" }, faces: [[4, 4, 3, 1]] };
const firstPart = (spec) => resolve(spec).steps.parts[0];

describe("Armor", () => {
  test("4d4 against grade 3 keeps only the fours", () => {
    const { damage, steps } = resolve({ ...buckshot, defense: { grade: 3 } });
    expect(steps).toEqual({
      parts: [
        {
          reason: "kinetic",
          threshold: 3,
          faces: [4, 4, 3, 1],
          flat: 0,
          afterArmor: 8,
          resistance: "none",
          afterResistance: 8,
        },
      ],
      toughness: 0,
      total: 8,
      necrotic: 0,
    });
    expect([keptFaces(steps.parts[0]), damage]).toEqual([[4, 4], 8]);
  });

  test.each([
    ["AP lowers the threshold", { weapon: { ap: 3 } }, "kinetic", 2],
    ["AP above the grade stops at 0", { weapon: { ap: 9 } }, "kinetic", 0],
    ["Ignores Armor", { weapon: { ignoresArmor: true } }, "ignoresArmor", 0],
    ["a ruling ignores armor", { ruling: { ignoresArmor: true } }, "ignoresArmor", 0],
    ["a character's critical", { d20: [20] }, "critical", 0],
    ["an NPC's critical", { d20: [20], roll: { byCharacter: false } }, "kinetic", 5],
    ["Direct damage", { parts: { dice: "4d4", type: "cold" } }, "direct", 0],
    ["a ward against another type", { parts: { dice: "4d4", type: "acid" } }, "direct", 0],
    ["a ward against the type", { parts: { dice: "4d4", type: "slashing", delivery: "direct" } }, "warded", 5],
    [
      "a ward against the element",
      { parts: { dice: "4d4", type: "piercing", element: "fire", delivery: "direct" } },
      "warded",
      5,
    ],
    ["Kinetic Electric", { parts: { dice: "4d4", type: "electric", delivery: "kinetic" } }, "kinetic", 5],
  ])("against grade 5: %s", (_, spec, reason, threshold) => {
    expect(firstPart({ ...buckshot, defense: { grade: 5, wards: ["fire", "slashing"] }, ...spec })).toMatchObject({
      reason,
      threshold,
    });
  });

  test.each([
    ["rides on a die that gets through", [4], 3, {}, 7],
    ["is stopped with the last die", [3], 3, {}, 0],
    ["always counts under the house rule", [3], 3, { flatAlwaysCounts: true }, 3],
    ["never takes a part below 0", [4], -9, {}, 0],
  ])("a flat bonus %s", (_, faces, flat, rules, damage) => {
    expect(
      resolve({ parts: { dice: "1d6", flat, type: "slashing" }, faces: [faces], defense: { grade: 3 }, rules }).damage,
    ).toBe(damage);
  });

  test.each([
    [4, [4], 4],
    [3, [3], 0],
    [0, [], 0],
    [-2, [], 0],
  ])("fixed damage of %i meets grade 3 as one die, whatever the house rule", (flat, faces, afterArmor) => {
    const spec = {
      parts: { flat, type: "slashing" },
      faces: [[]],
      defense: { grade: 3 },
      rules: { flatAlwaysCounts: true },
    };
    expect(firstPart(spec)).toMatchObject({ faces, flat: 0, afterArmor });
  });
});

describe("After armor", () => {
  const seven = { parts: { dice: "1d8", type: "fire" }, faces: [[7]] };

  test.each([
    [{ resist: ["fire"] }, "resistant", 3],
    [{ vulnerable: ["fire"] }, "vulnerable", 14],
    [{ resist: ["fire"], vulnerable: ["fire"] }, "none", 7],
    [{ immune: ["fire"], vulnerable: ["fire"] }, "immune", 0],
    [{ resist: ["cold"] }, "none", 7],
  ])("7 fire against %j", (defense, resistance, afterResistance) => {
    expect(firstPart({ ...seven, defense })).toMatchObject({ resistance, afterResistance });
  });

  test("Toughness comes off the sum once, not below 0, and magic comes last", () => {
    const twice = { parts: [seven.parts, seven.parts], faces: [[7], [2]], weapon: { magic: 2 } };
    const totals = [-1, 3, 20].map((toughness) => resolve({ ...twice, defense: { toughness } }).steps);
    expect(totals.map(({ toughness, total }) => [toughness, total])).toEqual([
      [0, 11],
      [3, 8],
      [9, 2],
    ]);
  });

  const [rot, blade] = [
    { dice: "1d6", type: "necrotic" },
    { dice: "1d6", type: "slashing" },
  ];

  test.each([
    ["only its own parts", { parts: [blade, rot] }, 3],
    ["at most what Toughness left", { parts: [blade, rot], defense: { toughness: 6 } }, 2],
    ["magic, if the first part is Necrotic", { parts: [rot, blade], weapon: { magic: 2 } }, 7],
    ["no magic otherwise", { parts: [blade, rot], weapon: { magic: 2 } }, 3],
    ["a physical part that carries it", { parts: [{ ...blade, element: "necrotic" }, blade] }, 5],
    [
      "nothing on the immune",
      { parts: [{ ...blade, element: "necrotic" }, blade], defense: { immune: ["necrotic"] } },
      0,
    ],
    ["nothing with no parts", { parts: [], weapon: { magic: 1 } }, 0],
  ])("the necrotic share counts %s", (_, spec, necrotic) => {
    expect(resolve({ faces: [[5], [3]], ...spec }).necrotic).toBe(necrotic);
  });
});

describe("For any attack", () => {
  const withGrade = (spec, more) =>
    resolve({ ...spec, defense: { ...spec.defense, grade: spec.defense.grade + more } });

  test("more grade never means more damage", () => {
    check(anyAttack, whole(1, 6), (spec, more) => withGrade(spec, more).damage <= resolve(spec).damage);
  });

  test("more AP never means less, and as much more grade cancels it", () => {
    check(anyAttack, whole(1, 6), (spec, more) => {
      const piercing = { ...spec, weapon: { ...spec.weapon, ap: spec.weapon.ap + more } };
      expect(resolve(piercing).damage).toBeGreaterThanOrEqual(resolve(spec).damage);
      expect(withGrade(piercing, more)).toEqual(resolve(spec));
    });
  });

  test("a hit deals at least its magic, and marks no more N than it deals", () => {
    check(anyAttack, (spec) => {
      const { damage, necrotic } = resolve({ ...spec, ruling: { verdict: "hit" } });
      return damage >= spec.weapon.magic && necrotic >= 0 && necrotic <= damage;
    });
  });

  test("armor prevents no Elemental Effect but Psychic's", () => {
    check(anyAttack, (spec) => {
      expect({ ...withGrade(spec, 20).gains, stunned: 0 }).toEqual({ ...resolve(spec).gains, stunned: 0 });
    });
  });
});
