import { describe, expect, test } from "vitest";
import { ACTOR_PACKS, ALL_CREATURES, ALL_ITEMS, ITEM_PACKS } from "../../src/packs/index.ts";
import { STARTER_CHARACTERS, STARTER_ENEMIES } from "../../src/packs/starters.ts";
import { ARMOR, suitOf } from "../../src/rules/armor.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../../src/rules/damage-types.ts";
import { parseFormula } from "../../src/rules/dice.ts";
import { CONDITIONS } from "../../src/rules/conditions.ts";
import { SWITCHES } from "../../src/rules/creature.ts";
import { workingMods } from "../../src/rules/mods.ts";
import { damageOf, partOf } from "../../src/rules/weapon.ts";
import { EFFECT_KEYS } from "../../src/schema/documents.ts";
import { attacksIn, EVERY_EFFECT, EVERY_ITEM, named, ofType, roundsFor, wornBy } from "./support.ts";

const characters = ACTOR_PACKS.characters.documents;
const enemies = ACTOR_PACKS.enemies.documents;
const weapons = attacksIn(ITEM_PACKS.weapons.documents);
const item = (name) => named(ALL_ITEMS, name).system;

describe("coverage", () => {
  test.each(["Light", "Medium", "Heavy", "Superheavy"])("%s Armor is its class's baseline", (name) => {
    const { grade, evasion, slots } = ARMOR[name.toLowerCase()];
    expect(suitOf(item(`${name} Armor`))).toMatchObject({ grade, evasion, slots, powered: false });
  });

  test.each(["Heavy", "Superheavy"])("%s armor also comes powered", (name) => {
    expect(suitOf(item(`Powered ${name} Armor`))).toMatchObject({ class: name.toLowerCase(), powered: true });
  });

  test.each(ELEMENTS)("%s has a ward", (element) => {
    expect(item(`${element[0].toUpperCase()}${element.slice(1)} Ward`)).toMatchObject({ slot: "elemental", element });
  });

  test("there are 8 utility mods or more, and each changes something or grants a power", () => {
    const mods = ofType(ALL_ITEMS, "mod").filter(({ system }) => system.slot === "utility");
    expect(mods.length).toBeGreaterThanOrEqual(8);
    for (const { name, effects, system } of mods)
      expect(effects[0]?.changes ?? system.grants, name).not.toHaveLength(0);
  });

  test("30 weapons or more cover every damage type, and every element", () => {
    expect(weapons.length).toBeGreaterThanOrEqual(30);
    const parts = weapons.flatMap(({ system }) => system.parts.map(partOf));
    expect(new Set(parts.map(({ type }) => type))).toEqual(new Set(DAMAGE_TYPES));
    const electric = parts.filter(({ type }) => type === "electric");
    expect(new Set(electric.map(({ delivery }) => delivery))).toEqual(new Set(DELIVERIES));
  });

  test("there are healing items, a dozen features, 31 enemies and 4 characters", () => {
    expect(ofType(ALL_ITEMS, "consumable").filter(({ system }) => system.action === "heal").length).toBeGreaterThan(2);
    expect(ITEM_PACKS.features.documents.length).toBeGreaterThanOrEqual(12);
    expect(enemies).toHaveLength(31);
    expect(characters).toHaveLength(4);
  });

  test("the enemies wear every class of armor, from none to superheavy", () => {
    expect(new Set(enemies.map((enemy) => wornBy(enemy)?.system.class ?? "unarmored"))).toEqual(
      new Set(Object.keys(ARMOR)),
    );
  });

  test("the starters are the four characters and four of the enemies", () => {
    expect(STARTER_CHARACTERS).toEqual(characters.map(({ _id }) => _id));
    expect(enemies.filter(({ _id }) => STARTER_ENEMIES.includes(_id))).toHaveLength(4);
  });
});

describe("the entries that the manual names", () => {
  test("the Outrider has a 4d4 shotgun with no AP, and a Cold weapon that never runs out", () => {
    const { items, system } = named(characters, "Outrider");
    const shotgun = named(items, "Pump Shotgun");
    const [cheapest] = roundsFor(shotgun, items).toSorted((a, b) => a.system.price - b.system.price);
    expect(damageOf(shotgun.system, cheapest.system)).toMatchObject({
      ap: 0,
      parts: [{ dice: [{ count: 4, faces: 4 }], flat: 0, type: "piercing", delivery: "kinetic", element: null }],
    });
    expect(named(items, "Frost Lance").system).toMatchObject({
      parts: [{ type: "cold" }],
      uses: { max: null },
      ammo: { kind: "" },
    });
    expect(system.armorProficiencies).toEqual(["light", "medium"]);
  });

  test("the Raider has 20 health, medium armor and no other defense", () => {
    const raider = named(enemies, "Raider");
    expect(raider.system).toMatchObject({
      abilities: { dex: 0 },
      toughness: 0,
      health: { value: 20, max: 20 },
      resist: [],
    });
    expect(wornBy(raider).name).toBe("Medium Armor");
    expect(raider.items.flatMap(({ effects }) => effects)).toEqual([]);
  });

  test("the signature items do what they are known for", () => {
    expect(item("Piledriver Cannon").ignoresArmor).toBe(true);
    expect(item("Flamethrower")).toMatchObject({
      parts: [{ type: "fire", delivery: "direct" }],
      leastFlammability: "very",
    });
    expect(item("Frag Grenade").blast).toBe(10);
    expect(item("Dodge").defense.ability).toBe("dex");
    expect(item("Parry").defense.ability).toBe("str");
  });
});

describe("soundness", () => {
  test.each(ofType(ALL_ITEMS, "weapon", "consumable"))("$name has what its action needs", ({ system, effects }) => {
    const formulas = { attack: system.parts.map(({ dice }) => dice), heal: [system.healing], effect: [] }[
      system.action
    ];
    for (const formula of formulas) expect(parseFormula(formula).dice).not.toHaveLength(0);
    const changes = [...effects, ...system.places, ...(system.ends ? [system.ends] : [])];
    expect(system.action === "effect" ? changes : formulas).not.toHaveLength(0);
  });

  test("ammunition exists for every kind that is fired, and for no other", () => {
    const fired = attacksIn(ALL_ITEMS)
      .map(({ system }) => system.ammo.kind)
      .filter(Boolean);
    expect(new Set(ofType(ALL_ITEMS, "ammunition").map(({ system }) => system.kind))).toEqual(new Set(fired));
  });

  test.each(ALL_CREATURES)("$name is armed, and carries rounds for each weapon", ({ items }) => {
    expect(attacksIn(items)).not.toHaveLength(0);
    for (const weapon of attacksIn(items).filter(({ system }) => system.ammo.kind)) {
      const most = Math.max(...roundsFor(weapon, items).map(({ system }) => system.quantity));
      expect(most, weapon.name).toBeGreaterThanOrEqual(weapon.system.ammo.perAttack);
    }
  });

  test.each(ALL_CREATURES.filter(({ system }) => system.worn))(
    "$name wears a suit that suits them, and its mods fit",
    (actor) => {
      const { type, system, effects } = wornBy(actor);
      expect(type).toBe("armor");
      expect(actor.system.armorProficiencies).toContain(system.class);
      expect(
        workingMods(
          effects.map((effect) => effect.system),
          suitOf(system).slots,
        ),
      ).toHaveLength(effects.length);
    },
  );

  test.each(ALL_CREATURES)("$name has a token of its kind", ({ type, img, prototypeToken }) => {
    const side = type === "character" ? { actorLink: true, disposition: 1 } : { actorLink: false, disposition: -1 };
    expect(prototypeToken).toMatchObject({ ...side, bar1: { attribute: "health" }, texture: { src: img } });
  });

  test("effects use only the system's keys and markers", () => {
    for (const { key, mode } of EVERY_EFFECT.flatMap(({ changes }) => changes)) {
      expect(EFFECT_KEYS).toContain(key);
      expect(mode).toBe(SWITCHES.some((each) => key.endsWith(`.${each}`)) ? 5 : 2);
    }
    for (const status of EVERY_EFFECT.flatMap(({ statuses = [] }) => statuses)) expect(CONDITIONS).toContain(status);
  });

  test("a weapon's effects go to its target, and all others to the owner", () => {
    const types = { weapon: "onHit", consumable: "onHit", armor: "base", mod: "base", feature: "base" };
    for (const { name, type, effects } of EVERY_ITEM) {
      for (const effect of effects)
        expect(effect, name).toMatchObject({ type: types[type], transfer: types[type] !== "onHit" });
    }
  });
});
