import { itemUuid } from "../ids.ts";
import { direct, kinetic, power, resistedBy, tokensOf, uses } from "../item-builders.ts";

/** A formula that names `@level` or `@proficiency` grows with its caster, and adds nothing for that at level 1. */
export const POWERS = {
  mindSpike: power("Mind Spike", [{ ...direct("1d4 + @proficiency", "psychic"), flat: -2 }], {
    glyph: "psychic-waves",
    range: 60,
    text: "A thought with a point on it. If it deals damage, the target gains a stack of Stunned.",
  }),
  wakingNightmare: power("Waking Nightmare", [{ ...direct("2d6 + @proficiency", "psychic"), flat: -2 }], {
    glyph: "screaming",
    range: 60,
    uses: uses(2, "short"),
    applies: { name: "Terrified", condition: "frightened", on: "wound", turns: 1 },
    text: "A Wound adds a stack of Stunned and leaves the target Frightened for 1 turn.",
  }),
  compulsion: power("Compulsion", [], {
    glyph: "puppet",
    tint: "psychic",
    range: 60,
    uses: uses(2, "short"),
    check: resistedBy("wis"),
    applies: { name: "Compelled", condition: "charmed", turns: 1 },
    text: "Give an order of one word. The target makes a Wisdom check, or is Charmed for 1 turn, and spends that turn obeying. It will not harm itself.",
  }),
  kneel: power("Kneel", [{ ...direct("1d8 + @proficiency", "psychic"), flat: -2 }], {
    glyph: "kneeling",
    range: 40,
    uses: uses(2, "short"),
    check: resistedBy("wis"),
    applies: { name: "Made to Kneel", condition: "restrained", turns: 1 },
    text: "Its legs obey you first. The target makes a Wisdom check, or takes the damage and is Restrained for 1 turn.",
  }),
  hallucination: power("Hallucination", [{ ...direct("1d6 + @proficiency", "psychic"), flat: -2 }], {
    glyph: "mirror-mirror",
    range: 60,
    blast: 5,
    uses: uses(2, "short"),
    check: resistedBy("int"),
    applies: { name: "Seeing Things", turns: 2, disadvantage: ["attacks"] },
    text: "The dust fills with people who are not there. Everyone in it makes an Intelligence check, or takes the damage and has disadvantage on attack rolls for 2 turns.",
  }),
  witheringTouch: power("Withering Touch", [{ ...direct("1d6 + @proficiency", "necrotic"), flat: -2 }], {
    glyph: "marrow-drain",
    text: "Flesh forgets how to mend. The boxes that it marks are marked N.",
  }),
  fireball: power("Fireball", [{ ...kinetic("3d6 + @level", "fire"), flat: -1 }], {
    glyph: "fireball",
    range: 90,
    blast: 10,
    uses: uses(2, "long"),
    text: "An explosion, so armor applies. Everyone that it hits rolls to catch fire.",
  }),
  iceShard: power("Ice Shard", [{ ...kinetic("1d10 + @proficiency", "cold"), flat: -2 }], {
    glyph: "ice-bolt",
    range: 60,
    text: "Armor can shatter the ice, but any hit adds a stack of Chilled.",
  }),
  stormBolt: power("Storm Bolt", [{ ...direct("3d6 + @level", "electric"), flat: -1 }], {
    glyph: "focused-lightning",
    line: 60,
    uses: uses(2, "long"),
    text: "Lightning leaps from one body to the next along a line. Any hit leaves its target Distracted.",
  }),
  unseenFist: power("Unseen Fist", [{ ...kinetic("1d10 + @proficiency", "force"), flat: -2 }], {
    glyph: "punch-blast",
    ap: 1,
    range: 40,
    text: "A blow with no arm behind it. Armor meets it like any other.",
  }),
  forceNeedle: power("Force Needle", [direct("1d4", "force")], {
    glyph: "magic-palm",
    attackBonus: 2,
    range: 90,
    text: "Small, sure and hard to dodge: +2 to hit.",
  }),
  miasma: power("Miasma", [{ ...direct("2d4 + @proficiency", "poison"), flat: -2 }], {
    glyph: "poison-cloud",
    range: 40,
    blast: 5,
    uses: uses(2, "short"),
    applies: { name: "Retching", condition: "poisoned", on: "wound", turns: 2 },
    text: "A creeping green fog. A Wound leaves the target Poisoned for 2 turns.",
  }),
  shatteringCry: power("Shattering Cry", [direct("2d6", "thunder")], {
    glyph: "sonic-shout",
    ability: "cha",
    cone: 15,
    uses: uses(2, "short"),
    text: "A note that rings inside the helmet.",
  }),
  mendingHands: power("Mending Hands", [], {
    glyph: "healing",
    tint: "consumable",
    healing: "2d4 + @proficiency",
    uses: uses(3, "long"),
    text: "A touch that heals 2d4 Hits, plus your proficiency bonus.",
  }),
  triage: power("Triage", [], {
    glyph: "bandaged",
    tint: "consumable",
    healing: "2d6 + @level + 2",
    uses: uses(2, "short"),
    text: "Quick, rough work that heals 2d6 + 2 Hits, plus your level.",
  }),
  stoneSkin: power("Stone Skin", [], {
    glyph: "stone-wall",
    tint: "armor",
    range: 30,
    uses: uses(1, "short"),
    applies: { name: "Stone Skin", turns: 3, grade: 2 },
    text: "Dust hardens on the target: +2 grade for 3 turns.",
  }),
};

/** The UUIDs of these powers, for what grants them. */
export const powers = (...keys: (keyof typeof POWERS)[]) => keys.map((key) => itemUuid("weapons", key));

/** A triggered blast is centred on its owner. */
export const TRIGGERED = {
  fuelBurst: power("Fuel Burst", [kinetic("2d6", "fire")], {
    glyph: "bright-explosion",
    trigger: "down",
    blast: 5,
    text: "At 0 health it bursts over everything within 5 ft. An explosion, so armor applies.",
  }),
  chokingGas: power("Choking Gas", [direct("1d6", "poison")], {
    glyph: "poison-gas",
    trigger: "turnStart",
    blast: 5,
    check: { name: "con", difficulty: 12, success: "half", helps: false },
    text: "Everyone within 5 ft of its centre breathes it. A Constitution check of 12 halves the damage.",
  }),
  firstAid: power("First Aid", [], {
    glyph: "sticking-plaster",
    tint: "consumable",
    trigger: "turnStart",
    blast: 5,
    healing: "1d4",
    text: "Everyone within 5 ft, on either side, heals 1d4 Hits.",
  }),
  reinforcements: power("Reinforcements", [], {
    glyph: "rally-the-troops",
    trigger: "halfHealth",
    places: tokensOf("enemies", "raider"),
    text: "Once in a combat, at half health or less, it calls a Raider to its side.",
  }),
};
