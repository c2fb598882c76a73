import { COVER_GRADE, COVER_KINDS } from "../../../src/forecast/cover.ts";
import { FIRES } from "../../../src/forecast/tactics.ts";
import { TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { sum, tableOf } from "../../../src/rules/tables.ts";
import { knownFeatures, rankOptions } from "../../characters/rank-list.ts";
import { type Rank, takesRank } from "../../data/ranks.ts";
import { choicesOf, t } from "../../utils/i18n.ts";
import type { Choices } from "./answers.ts";
import { compendiumEnemies } from "./enemies.ts";
import { isOfParty } from "./fighters.ts";
import { baseActorOf, type Member, rankIn, readyName, rowNameOf } from "./member.ts";
import { packed } from "./run.ts";

export const SIDES = ["party", "foes"] as const;
export type SideKey = (typeof SIDES)[number];

interface Offer {
  name: string;
  uuid: string;
}

const bossesAmong = (actors: readonly Actor.Implementation[]) =>
  actors
    .filter(({ type, system }) => type === "npc" && system.boss && !system.ally)
    .map(({ name, uuid, system }) => ({ name, uuid, level: system.level }));

async function bossGroups() {
  return [
    { group: t("Forecast.worldBosses"), bosses: bossesAmong(game.actors.contents) },
    { group: t("Forecast.compendiumBosses"), bosses: bossesAmong(await compendiumEnemies()) },
  ].map(({ group, bosses }) => ({
    group,
    actors: bosses
      .toSorted((one, other) => one.level - other.level)
      .map(({ name, uuid, level }) => ({ name: readyName(name, level), uuid })),
  }));
}

const offered = (
  pack: "characters" | "enemies",
  belongs: (actor: Actor.Implementation) => boolean,
  leftOut: readonly Offer[] = [],
) =>
  [
    { group: t("Forecast.world"), actors: game.actors.filter(belongs) },
    { group: t("Forecast.compendium"), actors: packed(pack) },
  ].map(({ group, actors }) => ({
    group,
    actors: actors
      .map(({ name, uuid }) => ({ name, uuid }))
      .filter(({ uuid }) => !leftOut.some((each) => each.uuid === uuid))
      .sort((one, other) => one.name.localeCompare(other.name)),
  }));

export async function enemiesOffered() {
  const bosses = (await bossGroups()).filter(({ actors }) => actors.length > 0);
  const listed = bosses.flatMap(({ actors }) => actors);
  return [...offered("enemies", (actor) => actor.type === "npc" && !isOfParty(actor), listed), ...bosses];
}

async function readyAt(level: number) {
  const archetypes = await knownFeatures("archetype");
  return {
    group: t("Forecast.archetypes"),
    actors: archetypes.map(({ name, uuid }) => ({ name: readyName(name, level), uuid })),
  };
}

/** An NPC's level leaves out its rank, so ranked enemies have no total. */
const levelsIn = (members: readonly Member[]) =>
  !members.some(rankIn) && sum(members.map(({ actor }) => actor.system.level));

const rowView = (key: string, [first, ...others]: [Member, ...Member[]], ranks: readonly Rank[]) => ({
  key,
  name: rowNameOf(first),
  img: baseActorOf(first.actor).img,
  count: others.length + 1,
  ranks: takesRank(first.actor) && rankOptions(ranks, rankIn(first)),
});

/** The window's two lists, and the controls under them. */
export async function sidesView(choices: Choices) {
  const ranks = await knownFeatures("rank");
  const lists = {
    party: [...offered("characters", isOfParty), await readyAt(choices.level)],
    foes: await enemiesOffered(),
  };
  return {
    sides: SIDES.map((key) => ({
      key,
      title: t(`Forecast.${key}`),
      add: t(`Forecast.Add.${key}`),
      levels: key === "foes" && levelsIn(choices.foes.members),
      rows: [...choices[key].rows].map(([row, members]) => rowView(row, members, ranks)),
      coverLabel: t(`Forecast.CoverOf.${key}`),
      cover: choices.cover[key],
      offered: lists[key],
      hasLevel: key === "party",
    })),
    covers: tableOf(COVER_KINDS, (kind) => t(`Forecast.Cover.${kind}`, { grade: COVER_GRADE[kind] ?? 0 })),
    readyLevels: Array.from({ length: TOP_LEVEL }, (_, index) => index + 1).map((level) => ({
      level,
      selected: level === choices.level,
    })),
    fires: choicesOf(FIRES, "Forecast.Fire"),
    fire: choices.fire,
    unplaced: choices.foes.unplaced.length,
    reranked: choices.foes.reranked.length,
  };
}
