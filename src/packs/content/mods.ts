import type { Element } from "../../rules/damage-types.ts";
import { itemUuid } from "../ids.ts";
import { direct, manoeuvre, power, resistedBy, tokensOf, uses, utility, ward } from "../item-builders.ts";

const wardOf = (name: string, element: Element, glyph: string, made: string) =>
  ward(name, element, {
    glyph,
    price: 60,
    rarity: "uncommon",
    text: `${made} The suit's grade also stops Direct ${element} dice.`,
  });

export const WARDS = {
  fireWard: wardOf("Fire Ward", "fire", "fire-shield", "A lining of kiln felt."),
  coldWard: wardOf("Cold Ward", "cold", "ice-shield", "Warm coils stitched under the plates."),
  electricWard: wardOf("Electric Ward", "electric", "lightning-shield", "Copper mesh and a trailing ground strap."),
  acidWard: wardOf("Acid Ward", "acid", "acid-shield", "A glaze that nothing bites into."),
  necroticWard: wardOf("Necrotic Ward", "necrotic", "skull-shield", "Grave salt, packed into every seam."),
  psychicWard: wardOf("Psychic Ward", "psychic", "eye-shield", "A circlet that hums over other voices."),
  poisonWard: wardOf("Poison Ward", "poison", "gas-mask", "Charcoal filters and rubber seals."),
  radiantWard: wardOf("Radiant Ward", "radiant", "shield-reflect", "A mirror finish and a smoked visor."),
  thunderWard: wardOf("Thunder Ward", "thunder", "shield-echoes", "Baffles of cork and lead."),
  forceWard: wardOf("Force Ward", "force", "magic-shield", "A lattice that stiffens when it is pushed."),
};

/** What a utility mod lets its wearer do. */
export const MOD_POWERS = {
  launchSmoke: manoeuvre("Launch Smoke", {
    glyph: "smoke-bomb",
    tint: "mod",
    range: 30,
    uses: uses(2, "short"),
    places: tokensOf("objects", "smoke"),
    text: "Twice between rests, as a manoeuvre, put Smoke anywhere within 30 ft.",
  }),
  fireGrapnel: manoeuvre("Fire Grapnel", {
    glyph: "grapple",
    tint: "mod",
    ability: "dex",
    range: 30,
    uses: uses(2, "short"),
    check: resistedBy("athletics"),
    applies: { name: "Hooked", condition: "grappled", turns: 1 },
    text: "Twice between rests, as a manoeuvre, hook a target within 30 ft. It makes an Athletics check against your Dexterity, or is Grappled for 1 turn.",
  }),
  emergencyDose: power("Emergency Dose", [], {
    glyph: "auto-repair",
    tint: "mod",
    trigger: "halfHealth",
    healing: "2d4 + 2",
    uses: uses(1, "long"),
    text: "Once a day, when you are left at half health or less, a needle in the collar heals 2d4 + 2 Hits.",
  }),
  jolt: power("Jolt", [direct("1d4", "electric")], {
    glyph: "electrical-resistance",
    trigger: "hitInMelee",
    uses: uses(1, "round"),
    text: "Once a round, whoever hits you in melee takes 1d4 Direct electric damage, and is Distracted.",
  }),
};

/** A utility mod that shows the icon of the power that it grants. */
function granting(name: string, key: keyof typeof MOD_POWERS, price: number, text: string) {
  const grants = [itemUuid("weapons", key)];
  return utility(name, null, { glyph: MOD_POWERS[key].art.glyph, price, rarity: "uncommon", grants, text });
}

export const UTILITY_MODS = {
  traumaPlates: utility(
    "Trauma Plates",
    { grade: 1, evasion: -1 },
    {
      glyph: "armor-upgrade",
      price: 200,
      rarity: "uncommon",
      text: "Ceramic slabs over the vitals: +1 grade, −1 Evasion.",
    },
  ),
  impactGel: utility(
    "Impact Gel",
    { toughness: 1 },
    { glyph: "shield-impact", price: 180, rarity: "uncommon", text: "It soaks up what gets through: +1 Toughness." },
  ),
  legServos: utility(
    "Leg Servos",
    { speed: 5 },
    { glyph: "robot-leg", price: 80, text: "A spring in every step: +5 ft of speed." },
  ),
  targetingVisor: utility(
    "Targeting Visor",
    { attack: 1 },
    { glyph: "cyber-eye", price: 220, rarity: "uncommon", text: "It draws the lead for you: +1 to attack rolls." },
  ),
  mirageMesh: utility(
    "Mirage Mesh",
    { evasion: 1 },
    { glyph: "cloak", price: 220, rarity: "uncommon", text: "Your outline swims like a hot road: +1 Evasion." },
  ),
  seamFinder: utility(
    "Seam Finder",
    { ap: 1 },
    {
      glyph: "radar-sweep",
      price: 450,
      rarity: "rare",
      text: "It marks where plates meet: +1 AP on all your attacks.",
    },
  ),
  fieldComputer: utility(
    "Field Computer",
    { checks: 1 },
    { glyph: "processor", price: 150, rarity: "uncommon", text: "A dry voice with good advice: +1 to checks." },
  ),
  airScrubber: utility(
    "Air Scrubber",
    { resist: ["poison"] },
    { glyph: "lungs", price: 70, text: "Every breath tastes of tin: resistance to poison." },
  ),
  heatSink: utility(
    "Heat Sink",
    { resist: ["fire"] },
    {
      glyph: "energy-tank",
      price: 160,
      rarity: "uncommon",
      text: "Fins that glow in your place: resistance to fire. You can still catch alight.",
    },
  ),
  crashCage: utility(
    "Crash Cage",
    { resist: ["bludgeoning"], speed: -5 },
    {
      glyph: "nested-hexagons",
      price: 240,
      rarity: "uncommon",
      text: "Roll bars for a person: resistance to bludgeoning, −5 ft of speed.",
    },
  ),
  smokeLauncher: granting(
    "Smoke Launcher",
    "launchSmoke",
    120,
    "Two tubes on the shoulder. It grants Launch Smoke: a cloud within 30 ft as a manoeuvre, twice between rests.",
  ),
  grapnelWinch: granting(
    "Grapnel Winch",
    "fireGrapnel",
    100,
    "A hook and thirty feet of cable. It grants Fire Grapnel: a manoeuvre that can leave a target Grappled, twice between rests.",
  ),
  autoInjector: granting(
    "Auto-Injector",
    "emergencyDose",
    200,
    "It watches your pulse. It grants Emergency Dose: once a day, at half health, you heal 2d4 + 2 Hits.",
  ),
  shockPlating: granting(
    "Shock Plating",
    "jolt",
    240,
    "Live wire over the plates. It grants Jolt: once a round, whoever hits you in melee takes 1d4 Direct electric damage.",
  ),
};
