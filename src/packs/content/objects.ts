import { enemy } from "../creature-builders.ts";
import type { ObjectDraft } from "../object-builders.ts";

export const COVER = {
  crate: {
    name: "Crate",
    form: "solid",
    health: 10,
    grade: 3,
    flammability: "flammable",
    looks: "Dry planks, nailed shut.",
    notes: "Cover of grade 3. It burns.",
  },
  sandbags: {
    name: "Sandbags",
    form: "solid",
    health: 20,
    grade: 4,
    immune: ["fire"],
    looks: "Sacks of the one thing that there is plenty of.",
    notes: "Cover of grade 4, which stops every d4.",
  },
  wreck: {
    name: "Wreck",
    form: "solid",
    health: 40,
    grade: 5,
    immune: ["fire"],
    size: [2, 1],
    looks: "A car, stripped of all that would sell or burn.",
    notes: "Cover of grade 5, two squares long.",
  },
  barricade: {
    name: "Barricade",
    form: "solid",
    health: 25,
    grade: 5,
    immune: ["fire"],
    looks: "Two steel plates, slotted together and bolted down.",
    notes: "Cover of grade 5. A Barricade Kit sets one up.",
  },
  aidStation: {
    name: "Aid Station",
    form: "solid",
    health: 10,
    grade: 2,
    has: ["firstAid"],
    looks: "A white case, with a green cross on the lid.",
    notes: "Poor cover. As each round ends, it heals everyone beside it for 1d4 Hits. A Medic can learn to pitch one.",
  },
} satisfies Record<string, ObjectDraft>;

export const HAZARDS = {
  fuelBarrel: {
    name: "Fuel Barrel",
    form: "solid",
    health: 5,
    grade: 2,
    flammability: "very",
    has: ["fuelBurst"],
    looks: "A red drum that sloshes.",
    notes: "Poor cover. At 0 health it bursts for 2d6 Kinetic fire, in a 5 ft blast.",
  },
  fuelPool: {
    name: "Fuel Pool",
    form: "underfoot",
    health: 12,
    flammability: "extremely",
    size: [2, 2],
    looks: "A black slick with a rainbow on it.",
    notes: "Whoever stands in it is Extremely Flammable. Only fire harms it.",
  },
  smoke: {
    name: "Smoke",
    form: "cloud",
    health: 1,
    size: [3, 3],
    looks: "Thick, grey and slow to drift.",
    notes: "An attack from beyond 5 ft has disadvantage if its line meets the smoke.",
  },
  gasCloud: {
    name: "Gas Cloud",
    form: "cloud",
    health: 1,
    size: [3, 3],
    has: ["chokingGas"],
    looks: "A yellow-green haze that hugs the ground.",
    notes: "It spoils shots as smoke does, and poisons those inside as each round ends.",
  },
} satisfies Record<string, ObjectDraft>;

export const OBJECTS = { ...COVER, ...HAZARDS };
export type ObjectKey = keyof typeof OBJECTS;

/** Creatures that a player's item places. A player's card cannot place from the enemies' compendium, which is hidden. */
export const DEPLOYED = {
  tripodTurret: enemy("Tripod Turret", {
    glyph: "turret",
    tint: "gear",
    health: 8,
    speed: 0,
    abilities: [0, 0, 0, -5, 0, -5],
    wears: ["machineHull"],
    has: ["turretGun", "machineBody"],
    looks: "A gun on three folding legs.",
    notes: "A Turret Kit sets one up. It cannot move.",
  }),
};
