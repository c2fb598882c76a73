/** The four scenes of the first adventure. */
import type { Verdict } from "../../forecast/forecast.ts";
import type { ObjectKey } from "../content/objects.ts";
import { enemy } from "../creature-builders.ts";
import type { Landmark } from "./landmarks.ts";

export const TRADER = enemy("Tinker", {
  glyph: "trade",
  tint: "gear",
  health: 12,
  money: 300,
  abilities: [0, 1, 0, 2, 1, 2],
  skills: ["mechanics", "persuasion"],
  has: ["revolver"],
  merchant: { sells: true, markup: 25 },
  stock: {
    pistolRounds: 6,
    shellsAp: 6,
    rifleRoundsAp: 6,
    pistolRoundsAp: 6,
    shellsFire: 6,
    fireWard: 2,
    electricWard: 1,
    acidFlask: 1,
    stimShot: 3,
    painblocker: 2,
  },
  looks: "A handcart, a parasol and a hundred pockets.",
  notes: "Sells what is on the cart, for a quarter more than its price. Nobody else has AP rounds.",
});

export const OBJECT_MARKS: Record<string, ObjectKey> = {
  x: "crate",
  o: "fuelBarrel",
  s: "sandbags",
  w: "wreck",
  "~": "fuelPool",
};

export interface SceneSpec {
  name: string;
  /** The level that the party has here, and the verdict that the fight is meant to have. */
  level: number;
  verdict: Verdict;
  /** The colours of the ground, and of what is solid. */
  colours: [ground: string, solid: string];
  /**
   * One character for each square: `#` is solid, `+` a door, `=` road or plating, and `,` scrub. A capital letter is a
   * token from `cast`, a mark of `OBJECT_MARKS` is an object's top left square, and anything else is bare ground.
   */
  plan: string[];
  /** For each capital letter in the plan, the key of an enemy. */
  cast: Record<string, string>;
  /** What is painted on the map, each by its top left square. */
  landmarks: [Landmark, x: number, y: number][];
}

export const SCENES = {
  road: {
    name: "The Toll Road",
    level: 1,
    verdict: "easy",
    colours: ["#c9a970", "#6f5239"],
    cast: { S: "scavenger", B: "roadBandit", R: "raider", T: "trader" },
    landmarks: [
      ["tollSign", 9, 2],
      ["cart", 2, 10],
    ],
    plan: [
      "####################",
      "#####...,...########",
      "###....,.....xB..###",
      "#..,.......xS.....##",
      ".....w.....x..R.,..#",
      "=========..oS.======",
      "============.R======",
      "=========..x..======",
      "....,.x....oS...R..#",
      "#........,.x..sR..##",
      "#.T........xS..B.###",
      "##..x...,......#####",
      "######......########",
      "####################",
    ],
  },
  pump: {
    name: "The Pump House",
    level: 1,
    verdict: "easy",
    colours: ["#9a9c97", "#39424b"],
    cast: { E: "enforcer", W: "bulwark", U: "scrapTurret" },
    landmarks: [
      ["dragMarks", 17, 2],
      ["pump", 15, 1],
    ],
    plan: [
      "####################",
      "#......#....xo.....#",
      "#..x...#..E........#",
      "#......#.x...##....#",
      "#......#.....##.xE.#",
      "..,....####........#",
      "=======+==+====W===+",
      "=======####========#",
      "...,...#.....##.s..#",
      "#......#..x..##.U..#",
      "#..o...#o..x.......#",
      "#......#~...E...x..#",
      "#.x....#.........xx#",
      "####################",
    ],
  },
  yard: {
    name: "The Fuel Yard",
    level: 1,
    verdict: "fair",
    colours: ["#a8906f", "#4a3b35"],
    cast: { H: "husk", F: "torchbearer", R: "raider" },
    landmarks: [["valveWheel", 16, 6]],
    plan: [
      "####################",
      "#....,....oo...#####",
      "#.......H.~....#####",
      "#..x......H.xF.....#",
      "#......H......~.oo.#",
      "#.....###..........#",
      "+=====###===H===R..#",
      "#=====...=======...#",
      "#........H..x...~..#",
      "#..x..~...........o#",
      "#.......~.oo.F.....#",
      "#..,....H..sR..#####",
      "#.........H....#####",
      "####################",
    ],
  },
  gate: {
    name: "The Town Gate",
    level: 2,
    verdict: "fair",
    colours: ["#c79a6b", "#5b4a44"],
    cast: { K: "warlord", R: "raider", G: "grenadier", F: "torchbearer", T: "trader" },
    landmarks: [
      ["waterTank", 1, 1],
      ["cart", 2, 11],
      ["warRig", 15, 6],
    ],
    plan: [
      "####################",
      "#.....,.##...,...###",
      "#.......##....xR..##",
      "#.....x.##.,.......#",
      "#.......##o..w..G..#",
      "..,..s..o~.........#",
      "=====s========K=====",
      "========~===========",
      ".....s....o..xF....#",
      "#....s..##~....,...#",
      "#.,.....##....xR...#",
      "#T....x.##.,......##",
      "##......##.....,.###",
      "####################",
    ],
  },
} satisfies Record<string, SceneSpec>;
