import fc from "fast-check";
import { expect, test } from "vitest";
import { reportOf, SOUNDS } from "../../src/animation/sounds.ts";
import { ALL_ACTORS, ALL_ITEMS } from "../../src/packs/index.ts";
import { AREA_SHAPES, areaOf } from "../../src/rules/area.ts";
import { DAMAGE_TYPES, DELIVERIES } from "../../src/rules/damage-types.ts";
import { damageOf, reachOf, WEAPON_KINDS } from "../../src/rules/weapon.ts";
import { familyOf } from "../../src/schema/weapon-family.ts";

const rollOf = (item, ammunition) => ({
  attack: damageOf(item.system, ammunition),
  reach: reachOf(item.system),
  family: familyOf(item),
});
const soundOf = (item, ammunition) => reportOf(rollOf(item, ammunition), areaOf(item.system)?.shape ?? null);

const homebrew = (name, kind, part, { fires = "", perAttack = 1, type = "weapon", ...system } = {}) => ({
  name,
  type,
  system: { kind, range: 30, parts: [part], ammo: { kind: fires, perAttack }, ...system },
});

const OUTCOMES = ["clang", "thud", "whiff", "critical", "kill", "heal"];

const SHIPPED = {
  pistol: ["Lucky Seven", "Revolver", "Scrap Pistol"],
  rifle: ["Carbine", "Drover's Friend", "Horizon", "Long Rifle", "Patience", "Sermon"],
  shotgun: ["Dust Devil", "Pump Shotgun"],
  automatic: ["Machine Pistol", "Rotary Gun", "Turret Gun"],
  cannon: ["Piledriver Cannon"],
  bow: ["Crossbow"],
  explosion: [
    "Breaching Charge",
    "Cryo Grenade",
    "Fire Bomb",
    "Fireball",
    "Flash Grenade",
    "Frag Grenade",
    "Fuel Burst",
    "Pulled Pin",
    "Rocket Launcher",
    "Shaped Charge",
    "The Big One",
  ],
  blade: [
    "Armor Spikes",
    "Boar Spear",
    "Cinder Axe",
    "Combat Knife",
    "Grave Blade",
    "Last Argument",
    "Machete",
    "Phase Knife",
  ],
  blunt: ["Breaching Maul", "Crushing Blow", "Doorknocker", "Shock Baton", "Slag Ladle", "Spiked Club"],
  saw: ["Ripsaw"],
  beast: ["Bite", "Pincers", "Rotting Claws", "Royal Sting", "Slag Talons", "Stinger"],
  flame: ["Ash Breath", "Flamethrower", "Searing Skin"],
  frost: ["Frost Lance", "Ice Shard", "Rime Breath"],
  arc: ["Arc Caster", "Coilgun", "Jolt", "Static Pulse", "Storm Bolt"],
  spray: ["Acid Blood", "Acid Flask", "Acid Sprayer", "Bile Spray", "Choking Gas", "Miasma", "Nerve Dart"],
  eerie: [
    "Backlash",
    "Hallucination",
    "Heart Grip",
    "Kneel",
    "Mind Spike",
    "Mindstorm",
    "Waking Nightmare",
    "Withering Touch",
  ],
  beam: ["Sun Beamer"],
  pulse: ["Concussion Horn", "Force Needle", "Shattering Cry", "Unseen Fist"],
  thrown: ["Glass Stings", "Ground Slam", "Lead Storm", "Quill Volley", "Sleeve Gun", "Through and Through"],
};

test("each shipped weapon, and each that a shipped creature holds, has the report of its family", () => {
  const items = [...ALL_ITEMS, ...ALL_ACTORS.flatMap((actor) => actor.items)];
  const found = {};
  for (const item of items.filter(({ system }) => system.action === "attack")) {
    const sound = soundOf(item);
    found[sound] = [...new Set([...(found[sound] ?? []), item.name])].sort((one, other) => (one < other ? -1 : 1));
  }
  expect(found).toEqual(SHIPPED);
});

test.each([
  ["Longbow", "bow", "ranged", "1d8", "piercing", {}],
  ["Old Faithful", "bow", "ranged", "1d8", "piercing", { fires: "Arrows" }],
  ["Repeating Crossbow", "bow", "ranged", "3d4", "piercing", { fires: "bolt", perAttack: 3 }],
  ["Bolt-Action Rifle", "rifle", "ranged", "1d8", "piercing", {}],
  ["Hand Cannon", "pistol", "ranged", "2d8", "piercing", { fires: "pistol" }],
  ["Chatterbox", "automatic", "ranged", "3d4", "piercing", { fires: "9mm", perAttack: 4 }],
  ["Throwing Knife", "thrown", "ranged", "1d4", "piercing", {}],
  ["Caltrop", "thrown", "ranged", "1d4", "piercing", { type: "consumable" }],
  ["Bone Shard", "thrown", "power", "1d6", "piercing", {}],
  ["Spectral Claws", "beast", "power", "1d6", "slashing", { range: 5 }],
  ["Spectral Claws", "thrown", "power", "1d6", "slashing", {}],
  ["Iron Palm", "blunt", "power", "1d6", "bludgeoning", { range: 5 }],
  ["Bowie Knife", "blade", "melee", "1d6", "piercing", {}],
  ["Earthshaker", "blunt", "melee", "2d6", "bludgeoning", { blast: 5 }],
  ["Pistole", "pistol", "ranged", "1d8", "piercing", {}],
  ["Gewehr", "rifle", "ranged", "2d6", "piercing", {}],
  ["Flinte", "shotgun", "ranged", "4d4", "piercing", { cone: 15 }],
  ["Wurfbeil", "thrown", "ranged", "1d6", "slashing", {}],
])("a homebrew %s sounds as %s with no setup", (name, sound, kind, dice, type, more) => {
  expect(soundOf(homebrew(name, kind, { dice, type }, more))).toBe(sound);
});

test("elemental rounds leave a gun's report as it is", () => {
  const shotgun = ALL_ITEMS.find(({ name }) => name === "Pump Shotgun");
  expect(soundOf(shotgun, { element: "fire" })).toBe("shotgun");
});

test("a hazard, a tick and healing have no report", () => {
  const { attack } = rollOf(homebrew("Trap", "ranged", { dice: "2d6", type: "fire" }));
  expect(reportOf({ attack }, "blast")).toBeNull();
  expect(reportOf({ attack, status: "burning" }, null)).toBeNull();
  expect(reportOf({ attack: null, healing: { dice: [], flat: 2 } }, null)).toBeNull();
});

test("any weapon has a report, which is never the sound of an outcome", () => {
  const reports = SOUNDS.filter((sound) => !OUTCOMES.includes(sound));
  const words = fc.oneof(fc.string(), fc.constantFrom(...Object.values(SHIPPED).flat()));
  const part = fc.record({
    dice: fc.constantFrom("3", "1d4", "5d12"),
    type: fc.constantFrom(...DAMAGE_TYPES),
    delivery: fc.constantFrom(...DELIVERIES),
  });
  const more = fc.record({ fires: words, perAttack: fc.integer({ min: 1, max: 6 }), range: fc.nat(30) });
  const weapon = fc.tuple(words, fc.constantFrom(...WEAPON_KINDS), part, more);
  fc.assert(
    fc.property(weapon, fc.constantFrom(null, ...AREA_SHAPES), (given, area) => {
      expect(reports).toContain(reportOf(rollOf(homebrew(...given)), area));
    }),
    { seed: 1, numRuns: 300 },
  );
});
