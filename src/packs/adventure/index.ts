/** The first adventure, as one document in v13's shape. */
import { Forecaster } from "../../forecast/forecast.ts";
import { fighterOfSource } from "../../forecast/sources.ts";
import { STANDARD_RULES } from "../../rules/house-rules.ts";
import { numbered } from "../../rules/squads.ts";
import { keysOf } from "../../rules/tables.ts";
import { CREATURES, RABBLE, SOLDIERS } from "../content/enemies.ts";
import { actorOf, type CreatureDraft } from "../creature-builders.ts";
import { idOf } from "../ids.ts";
import { ACTOR_PACKS } from "../index.ts";
import { pagesOf } from "../journal.ts";
import { ADVENTURE } from "../starters.ts";
import { castOf, sizeOf, SQUARE, wallsOf } from "./plan.ts";
import { SCENES, type SceneSpec, TRADER } from "./scenes.ts";

const NAME = "The Water Toll";
const FIGHTS = 1000;

const DRAFTS: Record<string, CreatureDraft> = { ...RABBLE, ...SOLDIERS, ...CREATURES, trader: TRADER };
const SPECS: Record<string, SceneSpec> = SCENES;

/** Nothing in the adventure shares an id with a compendium's entry, so importing it cannot overwrite one. */
const ownId = (key: string) => idOf(`adventure.${key}`);

/** The path of a map's image, from the system's folder. */
export const mapPath = (key: string, part: "map" | "thumb") => `maps/${key}-${part}.svg`;
const served = (path: string) => `systems/armor-grade/${path}`;

function actorFor(key: string) {
  const actor = actorOf(key, DRAFTS[key]!);
  const token = { ...actor.prototypeToken, ...(key === "trader" && { actorLink: true, disposition: 0 }) };
  return { ...actor, _id: ownId(key), folder: ownId("folder.Actor"), prototypeToken: token };
}

function tokensOf(scene: string, spec: SceneSpec) {
  const cast = castOf(spec);
  return cast.map((member, index) => {
    const { _id: actorId, name, prototypeToken } = actorFor(member.key);
    const alike = cast.filter(({ key }) => key === member.key);
    return {
      ...prototypeToken,
      _id: ownId(`${scene}.token.${index}`),
      name: numbered(
        alike.map(() => name),
        name,
      )[alike.indexOf(member)],
      actorId,
      hidden: member.key === "trader",
      x: member.x * SQUARE,
      y: member.y * SQUARE,
      delta: { _id: ownId(`${scene}.delta.${index}`), system: {}, items: [], effects: [], flags: {} },
    };
  });
}

/** From CONST.WALL_SENSE_TYPES and CONST.WALL_MOVEMENT_TYPES. */
const SOLID = { move: 20, sight: 20, light: 20, sound: 20 };

const sceneOf = ([key, spec]: [string, SceneSpec], index: number) => ({
  _id: ownId(`scene.${key}`),
  name: spec.name,
  folder: ownId("folder.Scene"),
  sort: index + 1,
  navigation: false,
  ...sizeOf(spec),
  padding: 0,
  background: { src: served(mapPath(key, "map")) },
  thumb: served(mapPath(key, "thumb")),
  grid: { type: 1, size: SQUARE, distance: 5, units: "ft" },
  tokenVision: true,
  environment: { globalLight: { enabled: true } },
  walls: wallsOf(spec).map(({ line, isDoor }, at) => ({
    _id: ownId(`${key}.wall.${at}`),
    c: line.map((each) => each * SQUARE),
    ...SOLID,
    door: Number(isDoor),
  })),
  tokens: tokensOf(key, spec),
});

function forecastOf(spec: SceneSpec): string {
  const keys = castOf(spec).flatMap(({ key }) => (key === "trader" ? [] : [key]));
  const fighters = new Map(keys.map((key) => [key, fighterOfSource(actorFor(key))]));
  const encounter = {
    party: ACTOR_PACKS.characters.documents.map(fighterOfSource),
    foes: keys.map((key) => fighters.get(key)!),
    fire: "spread",
  } as const;
  const { verdict, win, rounds, someoneDown } = new Forecaster(encounter, STANDARD_RULES).play(FIGHTS).forecast;
  const cast = [...fighters].map(
    ([key, { name }]) => `@UUID[Actor.${ownId(key)}]{${name}} ×${keys.filter((each) => each === key).length}`,
  );
  const percent = (chance: number) => `${Math.round(100 * chance)}%`;
  return `**Enemies:** ${cast.join(", ")}.\n\n**Forecast: ${verdict}.** The party wins ${percent(win)} of ${FIGHTS} fights, in about ${Math.round(rounds)} rounds. Someone goes down in ${percent(someoneDown)}.`;
}

/** In the journal's text, `{scene road}` and `{actor trader}` become links, and `{forecast road}` is worked out. */
export function adventureOf(markdown: string) {
  const scenes = Object.entries(SPECS).map(sceneOf);
  const text = markdown.replace(/\{(scene|actor|forecast) (\w+)\}/g, (_, kind: string, key: string) => {
    if (kind === "forecast") return forecastOf(SPECS[key]!);
    const { _id, name } = kind === "actor" ? actorFor(key) : scenes[keysOf(SPECS).indexOf(key)]!;
    return `@UUID[${kind === "actor" ? "Actor" : "Scene"}.${_id}]{${name}}`;
  });
  return {
    _id: ADVENTURE.id,
    name: NAME,
    img: served(mapPath("road", "map")),
    caption: "<p>One evening for four characters of level 1.</p>",
    description:
      "<p>Raiders have shut off the town's pump. Three short fights teach grade, AP and Direct damage, and fire.</p>",
    folders: ["Actor", "Scene"].map((type) => ({
      _id: ownId(`folder.${type}`),
      name: NAME,
      type,
      sorting: type === "Scene" ? "m" : "a",
    })),
    actors: [...new Set(Object.values(SPECS).flatMap(({ cast }) => Object.values(cast)))].map(actorFor),
    scenes,
    journal: [{ _id: ADVENTURE.journal, name: NAME, pages: pagesOf("adventure.page", text) }],
  };
}
