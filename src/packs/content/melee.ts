import { direct, kinetic, melee, power, ranged, uses } from "../item-builders.ts";

export const MELEE = {
  combatKnife: melee("Combat Knife", [kinetic("1d6", "piercing")], {
    glyph: "bowie-knife",
    ability: "dex",
    price: 10,
    text: "Opens tins, letters and gaps in light armor. It uses Dexterity.",
  }),
  machete: melee("Machete", [kinetic("1d8", "slashing")], {
    glyph: "machete",
    price: 15,
    text: "Ground from a leaf spring, and never quite clean.",
  }),
  spikedClub: melee("Spiked Club", [kinetic("2d4", "bludgeoning")], {
    glyph: "spiked-bat",
    price: 3,
    text: "Cruel to bare skin. Heavy plate barely notices.",
  }),
  boarSpear: melee("Boar Spear", [kinetic("1d8", "piercing")], {
    glyph: "barbed-spear",
    range: 10,
    price: 20,
    text: "It keeps trouble ten feet away.",
  }),
  breachingMaul: melee("Breaching Maul", [kinetic("1d10", "bludgeoning")], {
    glyph: "warhammer",
    ap: 4,
    attackBonus: -2,
    price: 140,
    rarity: "uncommon",
    text: "Made for doors, and for people dressed as doors. Anyone nimble sees it coming: −2 to hit.",
  }),
  ripsaw: melee("Ripsaw", [kinetic("3d4", "slashing")], {
    glyph: "chainsaw",
    attackBonus: -2,
    price: 110,
    rarity: "uncommon",
    text: "Many small teeth: a horror to flesh, a shower of sparks on steel. It kicks: −2 to hit.",
  }),
  shockBaton: melee("Shock Baton", [kinetic("1d6", "bludgeoning", { element: "electric" })], {
    glyph: "telescopic-baton",
    price: 60,
    text: "Any hit leaves the target Distracted, even one that armor stops.",
  }),
  cinderAxe: melee("Cinder Axe", [kinetic("1d10", "slashing"), direct("1d4", "fire")], {
    glyph: "fire-axe",
    attackBonus: -1,
    addsAbility: false,
    price: 260,
    rarity: "rare",
    text: "Armor may turn the edge, but only a ward turns the heat. Its head is a hollow firebox: −1 to hit, and Strength adds no damage.",
  }),
  phaseKnife: melee("Phase Knife", [kinetic("1d6", "piercing")], {
    glyph: "stiletto",
    tint: "force",
    ability: "dex",
    ignoresArmor: true,
    price: 700,
    rarity: "rare",
    text: "The blade is only there once it is inside. It Ignores Armor.",
  }),
};

export const NATURAL = {
  bite: melee("Bite", [kinetic("1d6", "piercing")], {
    glyph: "fangs",
    applies: { name: "Dragged Down", condition: "prone", on: "wound", turns: 1 },
    text: "A Wound drags the target Prone for 1 turn.",
  }),
  pincers: melee("Pincers", [kinetic("2d6", "slashing")], {
    glyph: "insect-jaws",
    applies: { name: "Seized", condition: "grappled", turns: 1 },
    text: "A hit leaves the target Grappled for 1 turn.",
  }),
  stinger: melee("Stinger", [kinetic("1d8", "piercing"), direct("1d4", "poison")], {
    glyph: "scorpion-tail",
    range: 10,
    applies: { name: "Envenomed", condition: "poisoned", on: "wound", turns: 2 },
    text: "A Wound leaves the target Poisoned for 2 turns.",
  }),
  glassStings: power("Glass Stings", [kinetic("6d2", "piercing"), direct("1d4", "poison")], {
    glyph: "bee",
    ability: "dex",
    range: 20,
    text: "A hundred splinters that any armor stops, and a mist of venom that gets in anywhere.",
  }),
  quillVolley: power("Quill Volley", [kinetic("4d3", "piercing"), direct("1d4", "poison")], {
    glyph: "spikes",
    ability: "dex",
    range: 30,
    text: "Quills that pass leather but not a plate carrier, wet with something that stings through both.",
  }),
  rottingClaws: melee("Rotting Claws", [kinetic("1d6", "slashing", { element: "necrotic" })], {
    glyph: "claws",
    text: "What they tear is marked N.",
  }),
  crushingBlow: melee("Crushing Blow", [kinetic("2d10", "bludgeoning")], {
    glyph: "stomp",
    range: 10,
    applies: { name: "Flattened", condition: "prone", on: "wound", turns: 1 },
    text: "Several tons, arriving at once. A Wound leaves the target Prone for 1 turn.",
  }),
  rimeBreath: ranged("Rime Breath", [direct("1d6", "cold", { potency: 2 })], {
    glyph: "frozen-orb",
    ability: "con",
    cone: 15,
    uses: uses(1, "round", 2),
    text: "Cold 2, in a cone, every second round.",
  }),
  ashBreath: ranged("Ash Breath", [direct("8d6", "fire")], {
    glyph: "dragon-breath",
    ability: "con",
    cone: 30,
    uses: uses(1, "round", 3),
    text: "A cone of fire, every third round. Only a ward lets armor meet it.",
  }),
  turretGun: ranged("Turret Gun", [kinetic("3d4", "piercing")], {
    glyph: "machine-gun",
    attackBonus: 2,
    range: 80,
    text: "A belt of small rounds from a steady mount: +2 to hit.",
  }),
  bileSpray: ranged("Bile Spray", [direct("2d6", "acid", { potency: 2 })], {
    glyph: "acid-blob",
    ability: "con",
    range: 30,
    uses: uses(2, "short"),
    text: "Acid 2: a hit adds two stacks of Corroding.",
  }),
};
