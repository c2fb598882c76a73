/** The first adventure, as one document in v13's shape. */
import { Forecaster } from "../../forecast/forecast.ts";
import { fighterOfSource } from "../../forecast/sources.ts";
import { STANDARD_RULES } from "../../rules/house-rules.ts";
import { numbered } from "../../rules/squads.ts";
import { keysOf } from "../../rules/tables.ts";
import { ARCHETYPES } from "../content/archetypes.ts";
import { CHARACTERS } from "../content/characters.ts";
import { type ObjectKey, OBJECTS } from "../content/objects.ts";
import { tokenOf } from "../creature-builders.ts";
import { DELTA, PLACED_ONLY, SCENE, WALL } from "../defaults.ts";
import { readyCharacter } from "../fighters.ts";
import { actorUuid, idOf } from "../ids.ts";
import { pagesOf } from "../journal.ts";
import { objectOf, objectTokenOf } from "../object-builders.ts";
import { ADVENTURE, type WrittenFight } from "../starters.ts";
import { castMemberOf, DRAFTS, isOwn } from "./cast.ts";
import { castOf, objectsOf, sizeOf, SQUARE, wallsOf } from "./plan.ts";
import { SCENES, type SceneSpec } from "./scenes.ts";
import { OBJECT_SORT } from "../../rules/objects.ts";

const NAME = "The Water Toll";
const FIGHTS = 1000;

const SPECS: Record<string, SceneSpec> = SCENES;

/** Nothing in the adventure shares an id with a compendium's entry, so importing it cannot overwrite one. */
const ownId = (key: string) => idOf(`adventure.${key}`);

/** The path of a map's image, from the system's folder. */
export const mapPath = (key: string, part: "map" | "thumb") => `maps/${key}-${part}.svg`;
const served = (path: string) => `systems/armor-grade/${path}`;

/** The trader is neutral, and keeps one stock in every scene. */
const ownLooks = (key: string) => key === "trader" && { actorLink: true, disposition: 0 };

/** A stock enemy names the compendium's entry that it is a copy of, so that a world never needs both. */
function actorFor(key: string) {
  const actor = castMemberOf(key);
  return {
    ...actor,
    _id: ownId(key),
    _stats: { compendiumSource: isOwn(key) ? null : actorUuid("enemies", key) },
    folder: ownId("folder.Actor"),
    prototypeToken: { ...actor.prototypeToken, ...ownLooks(key) },
  };
}

const objectFor = (key: ObjectKey) => ({
  ...objectOf(key, OBJECTS[key]),
  _id: ownId(key),
  _stats: { compendiumSource: actorUuid("objects", key) },
  folder: ownId("folder.Actor"),
});

const objectTokensOf = (scene: string, spec: SceneSpec) =>
  objectsOf(spec).map(({ key, x, y }, index) => ({
    ...objectTokenOf(key, OBJECTS[key]),
    ...PLACED_ONLY,
    _id: ownId(`${scene}.object.${index}`),
    actorId: ownId(key),
    hidden: false,
    x: x * SQUARE,
    y: y * SQUARE,
    sort: OBJECT_SORT[OBJECTS[key].form],
    delta: { ...DELTA, _id: ownId(`${scene}.object.delta.${index}`) },
  }));

function tokensOf(scene: string, spec: SceneSpec) {
  const cast = castOf(spec);
  return cast.map((member, index) => {
    const { _id: actorId, name } = actorFor(member.key);
    const alike = cast.filter(({ key }) => key === member.key);
    return {
      ...tokenOf(member.key, DRAFTS[member.key]!),
      ...ownLooks(member.key),
      ...PLACED_ONLY,
      _id: ownId(`${scene}.token.${index}`),
      name: numbered(
        alike.map(() => name),
        name,
      )[alike.indexOf(member)],
      actorId,
      hidden: member.key === "trader",
      x: member.x * SQUARE,
      y: member.y * SQUARE,
      delta: { ...DELTA, _id: ownId(`${scene}.delta.${index}`) },
    };
  });
}

/** What the journal's button needs to adjust the fight: its verdict, and its enemies as they were first placed. */
const fightOf = (scene: string, spec: SceneSpec): WrittenFight => ({
  verdict: spec.verdict,
  cast: tokensOf(scene, spec)
    .filter(({ actorLink }) => !actorLink)
    .map(({ _id, actorId, x, y }) => ({ _id, actorId, x, y })),
});

const sceneOf = ([key, spec]: [string, SceneSpec], index: number) => ({
  ...SCENE,
  _id: ownId(`scene.${key}`),
  name: spec.name,
  folder: ownId("folder.Scene"),
  sort: index + 1,
  navigation: false,
  ...sizeOf(spec),
  padding: 0,
  background: { ...SCENE.background, src: served(mapPath(key, "map")) },
  flags: { "armor-grade": { map: served(mapPath(key, "map")), fight: fightOf(key, spec) } },
  thumb: served(mapPath(key, "thumb")),
  grid: { ...SCENE.grid, type: 1, size: SQUARE, distance: 5, units: "ft" },
  tokenVision: true,
  environment: { ...SCENE.environment, globalLight: { ...SCENE.environment.globalLight, enabled: true } },
  walls: wallsOf(spec).map(({ line, isDoor }, at) => ({
    _id: ownId(`${key}.wall.${at}`),
    c: line.map((each) => each * SQUARE),
    ...WALL,
    door: Number(isDoor),
  })),
  tokens: [...tokensOf(key, spec), ...objectTokensOf(key, spec)],
});

/** The four ready characters, with the talents that their archetypes suggest up to a level. */
const partyAt = (level: number) => keysOf(CHARACTERS).map((key) => readyCharacter(key, ARCHETYPES[key], level));

function forecastOf(spec: SceneSpec): string {
  const keys = castOf(spec).flatMap(({ key }) => (key === "trader" ? [] : [key]));
  const fighters = new Map(keys.map((key) => [key, fighterOfSource(actorFor(key))]));
  const encounter = {
    party: partyAt(spec.level).map(fighterOfSource),
    foes: keys.map((key) => fighters.get(key)!),
    fire: "spread",
  } as const;
  const { verdict, win, rounds, someoneDown } = new Forecaster(encounter, STANDARD_RULES).play(FIGHTS).forecast;
  const cast = [...fighters].map(
    ([key, { name }]) => `@UUID[Actor.${ownId(key)}]{${name}} ×${keys.filter((each) => each === key).length}`,
  );
  const percent = (chance: number) => `${Math.round(100 * chance)}%`;
  return `**Enemies:** ${cast.join(", ")}.\n\n**Forecast: ${verdict}.** At level ${spec.level}, the party wins ${percent(win)} of ${FIGHTS} fights, in about ${Math.round(rounds)} rounds. Someone goes down in ${percent(someoneDown)}.`;
}

/** In the journal's text, `{scene road}` and `{actor trader}` become links, and `{forecast road}` is worked out and given its button. */
export function adventureOf(markdown: string) {
  const scenes = Object.entries(SPECS).map(sceneOf);
  const cast = new Set(Object.values(SPECS).flatMap((spec) => Object.values(spec.cast)));
  const objects = new Set(Object.values(SPECS).flatMap((spec) => objectsOf(spec).map(({ key }) => key)));
  const text = markdown.replace(/\{(scene|actor|forecast) (\w+)\}/g, (_, kind: string, key: string) => {
    if (kind === "forecast") return `${forecastOf(SPECS[key]!)}\n\n[[/adjust ${ownId(`scene.${key}`)}]]`;
    const { _id, name } = kind === "actor" ? actorFor(key) : scenes[keysOf(SPECS).indexOf(key)]!;
    return `@UUID[${kind === "actor" ? "Actor" : "Scene"}.${_id}]{${name}}`;
  });
  return {
    _id: ADVENTURE.id,
    name: NAME,
    img: served(mapPath("road", "map")),
    caption: "<p>One evening for four characters of level 1.</p>",
    description:
      "<p>Raiders have shut off the town's pump. Four fights teach grade, AP and Direct damage, fire, and a boss's second phase.</p>",
    folders: ["Actor", "Scene"].map((type) => ({
      _id: ownId(`folder.${type}`),
      name: NAME,
      type,
      sorting: type === "Scene" ? "m" : "a",
    })),
    actors: [...[...cast].map(actorFor), ...[...objects].map(objectFor)],
    scenes,
    journal: [{ _id: ADVENTURE.journal, name: NAME, pages: pagesOf("adventure.page", text) }],
  };
}
