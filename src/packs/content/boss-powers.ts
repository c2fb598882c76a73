import type { OnHitSpec } from "../effects.ts";
import { direct, HELPS, kinetic, melee, power, tokensOf, uses } from "../item-builders.ts";

/** A second phase: at half health its owner gains this effect, until it rests. */
const phase = (name: string, glyph: string, gives: Omit<OnHitSpec, "name" | "turns">, text: string) =>
  power(name, [], {
    glyph,
    tint: "npc",
    trigger: "halfHealth",
    check: HELPS,
    applies: { name, turns: null, untilRest: true, ...gives },
    text: `Once in a combat, at half health or less, ${text} This lasts until it rests.`,
  });

export const BOSS_POWERS = {
  shedThePlate: phase(
    "Shed the Plate",
    "armor-downgrade",
    { grade: -3, attacks: 1 },
    "it tears off its ruined plate: −3 grade, and one more attack with each action.",
  ),
  slagLadle: melee("Slag Ladle", [kinetic("2d10", "bludgeoning", { element: "fire" })], {
    glyph: "ladle",
    ap: 2,
    range: 10,
    text: "Armor meets the iron, but any hit may set the target Burning.",
  }),
  searingSkin: power("Searing Skin", [direct("1d6", "fire")], {
    glyph: "fire-dash",
    trigger: "hitInMelee",
    text: "Whoever hits it in melee takes 1d6 Direct fire damage.",
  }),
  slagCrust: phase(
    "Slag Crust",
    "volcano",
    { grade: 2, vulnerable: ["cold"] },
    "it coats itself in hot slag: +2 grade, and vulnerable to cold.",
  ),
  callTheFaithful: power("Call the Faithful", [], {
    glyph: "fire-spell-cast",
    tint: "fire",
    trigger: "halfHealth",
    places: tokensOf("enemies", "cinderAcolyte", 2),
    text: "Once in a combat, at half health or less, it calls two Cinder Acolytes to its side.",
  }),
  slagTalons: melee("Slag Talons", [kinetic("2d10", "slashing")], {
    glyph: "flaming-claw",
    ap: 2,
    range: 10,
    text: "Hooks of black glass, each as long as an arm.",
  }),
  royalSting: melee("Royal Sting", [kinetic("2d12", "piercing")], {
    glyph: "wasp-sting",
    ap: 3,
    range: 15,
    text: "It goes through plate as an awl goes through a belt.",
  }),
  acidBlood: power("Acid Blood", [direct("1d4", "acid")], {
    glyph: "acid-tube",
    trigger: "hitInMelee",
    text: "Whoever hits it in melee takes 1d4 Direct acid damage, and gains a stack of Corroding.",
  }),
  layBrood: power("Lay Brood", [], {
    glyph: "egg-clutch",
    tint: "acid",
    trigger: "turnStart",
    uses: uses(3, "short"),
    places: tokensOf("enemies", "broodling"),
    text: "As each of its first three turns starts, a Broodling hatches beside it.",
  }),
  takeWing: phase(
    "Take Wing",
    "fly",
    { grade: -2, speed: 20, disadvantage: ["attacked"] },
    "it opens its shell and flies: +20 ft of speed and −2 grade, and attack rolls against it have disadvantage.",
  ),
  staticPulse: power("Static Pulse", [direct("2d4 + @proficiency", "electric")], {
    glyph: "lightning-shout",
    trigger: "turnStart",
    blast: 10,
    text: "As its turn starts, everyone within 10 ft takes 2d4 Direct electric damage, plus its proficiency bonus, and is Distracted.",
  }),
  coreBreach: phase(
    "Core Breach",
    "cracked-shield",
    { grade: -4, attacks: 1 },
    "its suit bursts open and overheats: −4 grade, and one more attack with each action.",
  ),
  raiseTurrets: power("Raise Turrets", [], {
    glyph: "tesla-turret",
    tint: "gear",
    trigger: "halfHealth",
    places: tokensOf("enemies", "throneTurret", 2),
    text: "Once in a combat, at half health or less, two Throne Turrets rise beside it.",
  }),
};
