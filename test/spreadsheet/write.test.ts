import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { htmlOf } from "../../src/spreadsheet/description.ts";
import { blankGear, gearKey } from "../../src/spreadsheet/gear.ts";
import { readGear } from "../../src/spreadsheet/read.ts";
import { writeGear } from "../../src/spreadsheet/write.ts";
import { ARMOR_CLASSES, SLOTS } from "../../src/rules/armor.ts";
import { ABILITIES } from "../../src/rules/creature.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS, isElement } from "../../src/rules/damage-types.ts";
import { FLAMMABILITIES } from "../../src/rules/defense.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { TRIGGERS } from "../../src/rules/triggers.ts";
import { partOf, WEAPON_KINDS } from "../../src/rules/weapon.ts";
import { RARITIES } from "../../src/rules/trade.ts";
import { ACTIONS, RECOVERIES } from "../../src/schema/documents.ts";

const record = (fields) => fc.record(fields, { noNullPrototype: true });
const oneOf = (keys) => fc.constantFrom(...keys);
const whole = (min, max) => fc.integer({ min, max });
const awkward = [..."=+-@'\",;|\t\n <>&aé1".split(""), "Name", "none", "&amp;", "```"];
// Foundry trims the text that it stores.
const text = fc.string({ unit: oneOf(awkward), maxLength: 6 }).map((typed) => typed.trim());
// Ammunition may be called by a word that means something else in a spreadsheet.
const kind = fc.oneof(text, oneOf(["none", "-", "'-", "n/a", "heavy", "fire", "melee", "ammo"]));
const element = oneOf(["", ...ELEMENTS]);
const goods = {
  description: fc.oneof(text, text.map(htmlOf), fc.constant("<p><b>Loud</b></p>")),
  quantity: whole(0, 5000),
  price: fc.oneof(
    whole(0, 1e6),
    whole(0, 99_999).map((mills) => mills / 1000),
    fc.double({ min: 0, max: LIMITS.money, noNaN: true }),
  ),
  rarity: oneOf(RARITIES),
};
const dice = record({ count: whole(1, 4), faces: whole(1, LIMITS.faces) });
const reference = record({
  name: oneOf([...ABILITIES.map((ability) => `abilities.${ability}`), "proficiency", "level"]),
  sign: oneOf([1, -1]),
});
const formula = record({
  dice: fc.array(dice, { maxLength: 2 }),
  flat: fc.constant(0),
  references: fc.array(reference, { maxLength: 2 }),
}).map((terms) => formatFormula(terms).replace(/^0$/, ""));
const part = record({
  dice: formula,
  flat: whole(-9, 9),
  type: oneOf(DAMAGE_TYPES),
  delivery: oneOf(["", ...DELIVERIES]),
  element,
  potency: whole(1, 3),
}).filter((one) => !isElement(one.type) || ["", one.type].includes(one.element));

const described = { name: text.filter(Boolean), img: fc.constant(""), description: text, disabled: fc.boolean() };
const changes = fc.constant([{ key: "system.bonuses.speed", type: "subtract", value: "5" }]);
const grants = oneOf([[], ["Item.abcdefgh12345678"]]);
const anyMod = record({
  ...described,
  price: goods.price,
  rarity: goods.rarity,
  slot: oneOf(SLOTS),
  element,
  grants,
  order: whole(0, 9),
  effects: fc.array(record({ ...described, changes }), { maxLength: 2 }),
});

const SYSTEMS = {
  weapon: {
    kind: oneOf(WEAPON_KINDS),
    action: oneOf(ACTIONS),
    ability: oneOf(ABILITIES),
    proficient: fc.boolean(),
    addsAbility: fc.option(fc.boolean()),
    attackBonus: whole(-5, 5),
    parts: fc.oneof(fc.array(part, { maxLength: 2 }), fc.array(part, { maxLength: LIMITS.parts, size: "max" })),
    healing: fc.oneof(formula, oneOf(["2d4+2", "D6 −1", "+3"])),
    ap: whole(0, 9),
    ignoresArmor: fc.boolean(),
    magic: whole(0, 3),
    range: whole(0, LIMITS.count),
    blast: oneOf([0, 5, 30]),
    cone: oneOf([0, 0, 15]),
    line: oneOf([0, 0, 60]),
    check: record({
      name: oneOf(["", "dex", "stealth"]),
      difficulty: fc.option(whole(0, 30)),
      success: oneOf(["half", "none"]),
      helps: fc.boolean(),
    }),
    trigger: oneOf(["", ...TRIGGERS]),
    places: fc.array(record({ uuid: fc.constant("Actor.abcdefgh12345678"), count: whole(1, LIMITS.placed) }), {
      maxLength: 2,
    }),
    manoeuvre: fc.boolean(),
    onSelf: fc.boolean(),
    ends: oneOf(["", "prone", "poisoned"]),
    requires: oneOf(["", "cover", "noLarger"]),
    leastFlammability: oneOf(["", ...FLAMMABILITIES]),
    ammo: record({ kind, perAttack: whole(1, 5), loaded: oneOf(["", "abcdefgh12345678"]) }),
    uses: record({ spent: whole(0, 3), max: fc.option(whole(1, 3)), recovery: oneOf(RECOVERIES), every: whole(1, 3) }),
  },
  armor: {
    class: oneOf(ARMOR_CLASSES),
    grade: fc.option(whole(0, 9)),
    evasion: fc.option(whole(-3, 6)),
    slots: record({ elemental: fc.option(whole(0, 7)), utility: fc.option(whole(0, 7)) }),
    powered: fc.boolean(),
    mods: fc.dictionary(oneOf(["mod0000000000001", "mod0000000000002"]), anyMod, { noNullPrototype: true }),
  },
  ammunition: { kind, ap: whole(0, 9), element, potency: whole(1, 3) },
  mod: { slot: oneOf(SLOTS), element, grants },
};

const anyGear = fc.oneof(
  ...Object.entries(SYSTEMS).map(([type, fields]) =>
    record({
      type: fc.constant(type),
      name: text.filter(Boolean),
      img: oneOf(["", "icons/svg/sword.svg"]),
      system: record({ ...goods, ...fields }),
      effects: fc.array(record({ name: text.filter(Boolean), type: oneOf(["base", "onHit"]) }), { maxLength: 2 }),
    }),
  ),
);
// An item's sheet gives a weapon one area at most.
const hasOneArea = ({ system }) => [system.blast, system.cone, system.line].filter(Boolean).length < 2;
const armory = fc.uniqueArray(anyGear.filter(hasOneArea), {
  minLength: 1,
  selector: ({ type, name }) => gearKey(type, name),
});
const holds = (check) => fc.assert(fc.property(armory, check), { seed: 6, numRuns: 300 });

test("an export imports back to the same gear, field for field", () => {
  holds((gear) => {
    const { entries, unread } = readGear(new TextEncoder().encode(writeGear(gear)));
    expect(entries.map((entry) => entry.gear ?? entry.refusals)).toEqual(gear);
    expect(unread).toEqual([]);
  });
}, 60_000);

test("an export changes nothing in the world that it came from", () => {
  holds((gear) => {
    expect(readGear(writeGear(gear), gear).entries.map(({ verdict }) => verdict)).toEqual(gear.map(() => "same"));
  });
}, 60_000);

test.each([
  { dice: "1d12 + @abilities.str" },
  { dice: "D6+1-@level", flat: 2 },
  { dice: "@abilities.dex + d4 − 1" },
  { dice: "2d6", type: "cold", element: "fire" },
])("the part %j, as it was typed on an item's sheet, comes back to deal the same", (typed) => {
  const weapon = blankGear("weapon", "Maul");
  weapon.system.parts = [{ flat: 0, type: "slashing", delivery: "", element: "", potency: 1, ...typed }];
  const [fresh] = readGear(writeGear([weapon])).entries;
  expect(fresh.gear.system.parts.map(partOf)).toEqual(weapon.system.parts.map(partOf));
  expect(readGear(writeGear([weapon]), [weapon]).entries[0].verdict).toBe("same");
});

test("an export holds a trigger and what is placed, and a sheet without those columns keeps them", () => {
  const weapon = blankGear("weapon", "Burst");
  const kept = { trigger: "down", places: [{ uuid: "Actor.abcdefgh12345678", count: 2 }] };
  const parts = [{ dice: "2d6", flat: 0, type: "fire", delivery: "", element: "", potency: 1 }];
  Object.assign(weapon.system, { parts }, kept);
  expect(readGear(writeGear([weapon])).entries[0].gear.system).toMatchObject(kept);
  expect(readGear(writeGear([weapon]), [weapon]).entries[0].verdict).toBe("same");
  const [changed] = readGear("Name,Type,Damage\nBurst,weapon,3d6 fire", [weapon]).entries;
  expect(changed).toMatchObject({ verdict: "change", gear: { system: kept } });
});

test("no exported cell can run as a formula", () => {
  holds((gear) => {
    const cells = Papa.parse(writeGear(gear), { delimiter: "," }).data.flat();
    expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
  });
  expect(writeGear([blankGear("mod", "=1+1")])).toContain(`"'=1+1",mod`);
}, 60_000);
