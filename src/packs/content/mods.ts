import type { Element } from "../../rules/damage-types.ts";
import { utility, ward } from "../item-builders.ts";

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
};
