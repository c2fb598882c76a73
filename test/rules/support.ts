import fc from "fast-check";
import { hazardOf, resolveAttack } from "../../src/rules/attack.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../../src/rules/damage-types.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { damageOf } from "../../src/rules/weapon.ts";

export const check = (...args) => fc.assert(fc.property(...args), { seed: 2026, numRuns: 300 });

export const whole = (min, max) => fc.integer({ min, max });

export const BARE = {
  evasion: 10,
  grade: 0,
  toughness: 0,
  flammability: "resistant",
  wards: [],
  resist: [],
  immune: [],
  vulnerable: [],
};

export const ROLL = { mode: "normal", bonus: 0, byCharacter: true, criticalDoubles: true };

/** Resolves one attack. Whatever is left out is as plain as it can be, and the d20 shows 15. */
export function resolve({
  parts,
  faces,
  weapon,
  attack,
  roll,
  d20 = [15],
  defense,
  cover = "none",
  ignition = null,
  rules,
  ruling,
}) {
  const damage = damageOf({ kind: "ranged", parts: [parts].flat(), ...weapon });
  return resolveAttack(
    { ...hazardOf(damage), roll: { ...ROLL, ...roll }, ...attack },
    { attack: d20, damage: faces },
    { defense: { ...BARE, ...defense }, cover, ignition },
    { ...STANDARD_RULES, ...rules },
    ruling,
  );
}

const types = fc.subarray([...DAMAGE_TYPES]);

const rolledPart = fc.tuple(whole(0, 4), whole(2, 12)).chain(([count, size]) =>
  fc.record({
    faces: fc.array(whole(1, size), { minLength: count, maxLength: count }),
    part: fc.record({
      dice: fc.constant(count ? `${count}d${size}` : ""),
      flat: whole(-4, 6),
      type: fc.constantFrom(...DAMAGE_TYPES),
      delivery: fc.constantFrom("", ...DELIVERIES),
      element: fc.constantFrom("", ...ELEMENTS),
    }),
  }),
);

/** Any attack on any target, for `resolve`. */
export const anyAttack = fc
  .record({
    rolled: fc.array(rolledPart, { minLength: 1, maxLength: 4 }),
    weapon: fc.record({ ap: whole(0, 5), magic: whole(0, 3) }),
    d20: fc.tuple(whole(1, 20)),
    roll: fc.record({ byCharacter: fc.boolean() }),
    ignition: whole(1, 10),
    defense: fc.record({
      grade: whole(0, 9),
      toughness: whole(0, 4),
      wards: types,
      resist: types,
      immune: types,
      vulnerable: types,
    }),
    rules: fc.record({ flatAlwaysCounts: fc.boolean() }),
  })
  .map(({ rolled, ...rest }) => ({
    ...rest,
    parts: rolled.map(({ part }) => part),
    faces: rolled.map(({ faces }) => faces),
  }));
