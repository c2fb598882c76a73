import { defaultWorld, fixedId } from "./shared/default-world.ts";
import { deepClone, type Data } from "./shared/objects.ts";
import type { WorldData } from "./shared/protocol.ts";

const HERO = "Outrider";

/** Each token's actor, with its column and row. */
const TOKENS: [actor: string, column: number, row: number][] = [
  [HERO, 11, 13],
  ["Raider", 10, 11],
  ["Raider", 12, 11],
  ["Enforcer", 12, 9],
  ["Scavenger", 10, 9],
  ["Scavenger", 11, 9],
  ["Raider", 13, 10],
];

/** Two walls, by the corners of their squares. They shelter the last Raider from a grenade. */
const WALLS = [
  [13, 10, 13, 12],
  [13, 10, 14, 10],
];

/** What the hero carries here besides their own kit, to try areas with. */
const EXTRAS = ["Fuel Flask", "Flamethrower", "Flamer Fuel"];

const ITEMS = ["Heavy Armor", "Light Armor", "Fire Ward", "Piledriver Cannon"];

/** So that the player sees a hit being applied. */
const ALL_SEE_BARS = 50;

/** The world that the page opens with, made from the built compendia. */
export async function openingWorld(readPack: (name: string) => Promise<Data[]>): Promise<WorldData> {
  const entries = (await Promise.all(["characters", "enemies", "armor", "weapons", "gear"].map(readPack))).flat();
  const named = (name: string): Data => {
    const entry = entries.find((candidate) => candidate.name === name);
    if (!entry) throw new Error(`The compendia have no "${name}".`);
    return { ...deepClone(entry), folder: null, ownership: { default: 0 } };
  };
  const hero: Data = { ...named(HERO), ownership: { default: 0, [fixedId("player")]: 3 } };
  hero.items.push(...EXTRAS.map((name, index) => ({ ...named(name), sort: 1e7 + index })));
  const walls = WALLS.map((corners, index) => ({
    _id: fixedId(`wall${index + 1}`),
    c: corners.map((each) => each * 100),
  }));
  const enemies = [...new Set(TOKENS.map(([name]) => name))].filter((name) => name !== HERO).map(named);
  const tokens = TOKENS.map(([name, column, row], index) => {
    const actor = name === HERO ? hero : named(name);
    const own = { _id: fixedId(`token${index + 1}`), name, actorId: actor._id, actorLink: name === HERO };
    const looks = { texture: { src: actor.img }, ...actor.prototypeToken, displayBars: ALL_SEE_BARS };
    return { ...looks, ...own, x: column * 100, y: row * 100 };
  });
  return {
    User: [
      { _id: fixedId("gm"), name: "Gamemaster", role: 4 },
      { _id: fixedId("player"), name: "Player", role: 1, character: hero._id },
    ],
    Actor: [hero, ...enemies],
    Item: ITEMS.map(named),
    Scene: [{ ...defaultWorld().Scene?.[0], tokens, walls }],
  };
}
