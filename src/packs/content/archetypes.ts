import type { ArmorClass } from "../../rules/armor.ts";
import type { STANDARD_SKILLS } from "../../rules/skills.ts";
import type { ItemKey } from "../items.ts";

export type Modifiers = [str: number, dex: number, con: number, int: number, wis: number, cha: number];

/** Items with their quantities. */
export type Kit = Partial<Record<ItemKey, number>>;

/** An archetype, and the character that the builder suggests for it. */
export interface ArchetypeSpec {
  name: string;
  glyph: string;
  text: string;
  armor: ArmorClass[];
  features: [ItemKey, ItemKey];
  origin: ItemKey;
  abilities: Modifiers;
  skills: (keyof typeof STANDARD_SKILLS)[];
  /** The suit comes first. A mod is fitted to it. */
  kit: Kit;
  /** A talent for each level that brings one, in order. */
  path: ItemKey[];
  /** The gear that a ready-made character has found by each level. It wears the last suit, with each mod that fits. */
  finds: Record<number, Kit>;
}

export const ARCHETYPES = {
  outrider: {
    name: "Outrider",
    glyph: "western-hat",
    text: "A scout who gets close, fires first and gets out of the way.",
    armor: ["light", "medium"],
    features: ["dodge", "fleetFooted"],
    origin: "wastelander",
    abilities: [1, 3, 2, 0, 0, 0],
    skills: ["piloting", "stealth", "survival", "perception"],
    kit: {
      mediumArmor: 1,
      pumpShotgun: 1,
      frostLance: 1,
      combatKnife: 1,
      canteen: 1,
      rope: 1,
      shells: 24,
      shellsAp: 4,
      shellsFire: 4,
      fragGrenade: 1,
      stimShot: 2,
    },
    path: ["bothBarrels", "pointBlank", "slugLoader", "holdout", "roomSweeper", "legendOfTheRoad"],
    finds: {
      3: { shells: 16, shellsAp: 8, stimShot: 1 },
      4: { impactGel: 1, fireWard: 1 },
      6: { dustDevil: 1, shells: 20, shellsAp: 12 },
      8: { targetingVisor: 1, traumaPlates: 1, regrowthTonic: 1 },
      10: { seamFinder: 1, shellsAp: 12 },
    },
  },
  vanguard: {
    name: "Vanguard",
    glyph: "visored-helm",
    text: "A wall of steel that stands in front, and cracks other walls.",
    armor: ["light", "medium", "heavy", "superheavy"],
    features: ["parry", "hardened"],
    origin: "ashborn",
    abilities: [3, 0, 3, 0, 0, 0],
    skills: ["athletics", "endurance", "intimidation", "mechanics"],
    kit: { heavyArmor: 1, breachingMaul: 1, machete: 1, fragGrenade: 1, fireBomb: 1 },
    path: ["ringingSteel", "unbreakable", "momentum", "shieldWall", "earthshaker", "juggernaut"],
    finds: {
      3: { stimShot: 2 },
      4: { targetingVisor: 1, fireWard: 1 },
      6: { doorknocker: 1 },
      8: { impactGel: 1, regrowthTonic: 1 },
      9: { poweredSuperheavyArmor: 1, electricWard: 1 },
    },
  },
  sharpshooter: {
    name: "Sharpshooter",
    glyph: "hooded-assassin",
    text: "A patient rifle, far from the trouble, with a round for every suit.",
    armor: ["light", "medium"],
    features: ["dodge", "deadeye"],
    origin: "stormtouched",
    abilities: [0, 3, 1, 1, 2, -1],
    skills: ["perception", "stealth", "acrobatics", "survival"],
    kit: {
      lightArmor: 1,
      longRifle: 1,
      machinePistol: 1,
      combatKnife: 1,
      binoculars: 1,
      rifleRounds: 20,
      rifleRoundsAp: 4,
      rifleRoundsCold: 4,
      pistolRounds: 30,
      fragGrenade: 2,
      acidFlask: 1,
      stimShot: 1,
      bandage: 3,
    },
    path: ["armorBreaker", "marksman", "overpenetration", "ghillie", "hardToKill", "thePerfectShot"],
    finds: {
      3: { rifleRounds: 10, rifleRoundsAp: 6 },
      4: { patience: 1 },
      6: { mediumArmor: 1, targetingVisor: 1, fireWard: 1, rifleRounds: 20, rifleRoundsAp: 10 },
      8: { impactGel: 1, regrowthTonic: 1 },
      10: { horizon: 1 },
    },
  },
  mystic: {
    name: "Mystic",
    glyph: "warlock-hood",
    text: "A mind that reaches past armor, and mends what it can.",
    armor: ["light"],
    features: ["foresight", "openMind"],
    origin: "sunmarked",
    abilities: [-1, 1, 1, 1, 3, 1],
    skills: ["insight", "lore", "medicine", "persuasion"],
    kit: { lightArmor: 1, psychicWard: 1, mirageMesh: 1, medkit: 1 },
    path: ["dreamWeaver", "stormCaller", "deepWell", "hardToKill", "thornedMind", "openFloodgates"],
    finds: {
      3: { stimShot: 2 },
      4: { targetingVisor: 1, fireWard: 1 },
      6: { regrowthTonic: 1, fragGrenade: 2 },
      8: { regrowthTonic: 2 },
      10: { regrowthTonic: 1, turretKit: 1 },
    },
  },
  medic: {
    name: "Medic",
    glyph: "medical-pack",
    text: "The reason that everyone else walks home.",
    armor: ["light", "medium"],
    features: ["fieldSurgeon", "oldHand"],
    origin: "frostborn",
    abilities: [-1, 3, 1, 1, 2, 0],
    skills: ["medicine", "insight", "perception", "persuasion"],
    kit: {
      mediumArmor: 1,
      carbine: 1,
      combatKnife: 1,
      rifleRounds: 24,
      medkit: 1,
      stimShot: 3,
      painblocker: 1,
      antitoxin: 1,
      flashGrenade: 2,
    },
    path: ["combatStims", "badMedicine", "deadeye", "steadyHands", "anaesthetist", "miracleWorker"],
    finds: {
      3: { rifleRounds: 10, rifleRoundsAp: 6 },
      4: { droversFriend: 1 },
      6: { impactGel: 1, targetingVisor: 1, fireWard: 1, rifleRounds: 16, rifleRoundsAp: 10 },
      8: { sermon: 1, regrowthTonic: 1 },
      10: { traumaPlates: 1, seamFinder: 1 },
    },
  },
  sapper: {
    name: "Sapper",
    glyph: "miner",
    text: "An expert in how things come apart, with fire and blasts for whole rooms.",
    armor: ["light", "medium", "heavy"],
    features: ["armorBreaker", "hardToKill"],
    origin: "ashborn",
    abilities: [0, 3, 1, 2, 0, 0],
    skills: ["mechanics", "athletics", "endurance", "perception"],
    kit: {
      mediumArmor: 1,
      flamethrower: 1,
      revolver: 1,
      toolkit: 1,
      fuel: 6,
      pistolRounds: 18,
      fragGrenade: 2,
      fuelFlask: 2,
    },
    path: ["hardened", "sentryKit", "firebrand", "safecracker", "chemist", "demolitionist"],
    finds: {
      3: { fuel: 6, pistolRoundsAp: 6, stimShot: 2 },
      4: { luckySeven: 1, fireWard: 1 },
      6: { heavyArmor: 1, targetingVisor: 1, pistolRounds: 22, pistolRoundsAp: 12, fragGrenade: 2 },
      8: { coilgun: 1, cells: 60, impactGel: 1 },
      10: { seamFinder: 1, breachingCharge: 2, regrowthTonic: 1 },
    },
  },
  wraith: {
    name: "Wraith",
    glyph: "spectre",
    text: "Hard to see and harder to hit. At level 9 a Wraith can learn to strike through armor as if it were not there.",
    armor: ["light"],
    features: ["dodge", "slippery"],
    origin: "sunmarked",
    abilities: [0, 3, 1, 0, 1, 1],
    skills: ["stealth", "acrobatics", "perception", "insight"],
    kit: {
      scoutWeave: 1,
      carbine: 1,
      arcCaster: 1,
      combatKnife: 1,
      lockpicks: 1,
      rifleRounds: 20,
      cells: 10,
      stimShot: 1,
    },
    path: ["afterimage", "ambusher", "shadowWalker", "coldHand", "phaseAdept", "livingGhost"],
    finds: {
      3: { rifleRounds: 10, cells: 10, stimShot: 1 },
      4: { droversFriend: 1 },
      6: { mirageMesh: 1, targetingVisor: 1, rifleRounds: 20, rifleRoundsAp: 10, cells: 10 },
      8: { sermon: 1, regrowthTonic: 1 },
      10: { phaseKnife: 1, regrowthTonic: 1 },
    },
  },
} satisfies Record<string, ArchetypeSpec>;
