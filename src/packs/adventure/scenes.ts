/** The three scenes of the first adventure. */
import { enemy } from "../creature-builders.ts";

export const TRADER = enemy("Tinker", {
  glyph: "trade",
  tint: "gear",
  health: 12,
  money: 300,
  abilities: [0, 1, 0, 2, 1, 2],
  skills: ["mechanics", "persuasion"],
  has: ["revolver"],
  stock: { pistolRounds: 6, shellsAp: 6, rifleRoundsAp: 6, pistolRoundsAp: 6 },
  looks: "A handcart, a parasol and a hundred pockets.",
  notes: "Sells anything in the catalogue, and a few AP rounds from under the cart.",
});

export interface SceneSpec {
  name: string;
  /** The colours of the ground, and of what is solid. */
  colours: [ground: string, solid: string];
  /**
   * One character for each square: `#` is solid, `+` a door, `=` road or plating, `x` a crate, `o` a barrel, `~` a
   * spill and `,` scrub. A capital letter is a token from `cast`, and anything else is bare ground.
   */
  plan: string[];
  /** For each capital letter in the plan, the key of an enemy. */
  cast: Record<string, string>;
}

export const SCENES = {
  road: {
    name: "The Toll Road",
    colours: ["#c9a970", "#6f5239"],
    cast: { S: "scavenger", B: "roadBandit", R: "raider", T: "trader" },
    plan: [
      "####################",
      "#####...,...########",
      "###....,......B..###",
      "#..,......x.S.....##",
      "..........x.....,..#",
      "=========.o.S.======",
      "============.R======",
      "=========.x...======",
      "....,.....o.S......#",
      "#........,x....R..##",
      "#.T.x.......S..B.###",
      "##......,......#####",
      "######......########",
      "####################",
    ],
  },
  pump: {
    name: "The Pump House",
    colours: ["#9a9c97", "#39424b"],
    cast: { E: "enforcer", W: "bulwark", U: "scrapTurret" },
    plan: [
      "####################",
      "#......#....x....o.#",
      "#..x...#..E......o.#",
      "#......#.....##....#",
      "#......#.x...##..E.#",
      "..,....####........#",
      "=======+==+====W===+",
      "=======####========#",
      "...,...#.....##....#",
      "#......#..x..##.U..#",
      "#..o...#...........#",
      "#......#~~..E...x..#",
      "#.x....#~~~......xx#",
      "####################",
    ],
  },
  yard: {
    name: "The Fuel Yard",
    colours: ["#a8906f", "#4a3b35"],
    cast: { H: "husk", F: "torchbearer", R: "raider" },
    plan: [
      "####################",
      "#....,....oo...#####",
      "#.......H.~~...#####",
      "#..x.....~~~.F.....#",
      "#......H..~.....oo.#",
      "#.....###.......~~.#",
      "+=====###===H===R..#",
      "#=====...=======...#",
      "#........H..x....~.#",
      "#..x...~~.......~~o#",
      "#.....~~~oo..F.....#",
      "#..,...~H...R..#####",
      "#..............#####",
      "####################",
    ],
  },
} satisfies Record<string, SceneSpec>;
