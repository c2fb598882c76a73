/** `armorGrade.forecast`, for macros. */
import * as v from "valibot";
import { adviceFor } from "../../../src/forecast/advice.ts";
import { readEncounter } from "../../../src/forecast/encounter.ts";
import { Forecaster, USUAL_FIGHTS } from "../../../src/forecast/forecast.ts";
import { EncounterError, MOST_FIGHTS } from "../../../src/forecast/limits.ts";
import { meaningOf, requireRankable } from "../../../src/forecast/names.ts";
import { answerOf, asksForFight, readWishes } from "../../../src/forecast/search/request.ts";
import { between } from "../../../src/schema/values.ts";
import { actorOf, asTarget } from "../../attack/targets.ts";
import { knownFeatures } from "../../characters/rank-list.ts";
import { readyCharacterNamed } from "../../characters/ready.ts";
import type { Rank } from "../../data/ranks.ts";
import { t } from "../../utils/i18n.ts";
import { isCreature } from "../../utils/lookup.ts";
import { checked, requireGM } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { Candidates, search } from "./candidates.ts";
import { knownEnemies } from "./enemies.ts";
import { fighterMaker } from "./fighters.ts";
import type { Member } from "./member.ts";
import { creaturesByName, playUntil, refusalOf, sentenceOf } from "./run.ts";

/** The creature that a macro gave as an actor or a token. */
function memberOf(given: unknown, rank?: Rank): Member | undefined {
  const target = asTarget(given);
  const actor = target && actorOf(target);
  if (actor?.type === "object") throw new EncounterError("object", { name: actor.name });
  if (!actor || !isCreature(actor)) return undefined;
  if (rank) requireRankable({ name: actor.name, isCharacter: actor.type === "character", boss: actor.system.boss });
  return { actor, rank };
}

const among =
  <Entry extends { name: string }>(entries: readonly Entry[]) =>
  (wanted: string) =>
    entries.find(({ name }) => name.toLowerCase() === wanted);

/** A UUID, and the rank that may stand before it. */
const RANKED_UUID = /^(?:(.+) )?((?:Actor|Scene|Compendium)\.\S+)$/;

/** Reads a name or a UUID, with or without a rank. */
async function memberNamed(text: string): Promise<Member | undefined> {
  const creatures = creaturesByName();
  const rankNamed = among(await knownFeatures("rank"));
  const meaning = meaningOf(text, {
    creature: (name) => creatures.get(name),
    rank: rankNamed,
    archetype: among(await knownFeatures("archetype")),
  });
  if (!meaning) {
    const [, rankName, uuid] = RANKED_UUID.exec(text) ?? [];
    const rank = rankName ? rankNamed(rankName.toLowerCase()) : undefined;
    return uuid && (rank || !rankName) ? memberOf(await fromUuid(uuid), rank) : undefined;
  }
  if ("creature" in meaning) return memberOf(await fromUuid(meaning.creature.uuid), meaning.rank);
  const actor = await readyCharacterNamed(meaning.archetype.name, meaning.level);
  return actor && { actor };
}

const OptionsSchema = v.strictObject({
  fights: v.optional(between(1, MOST_FIGHTS)),
  seed: v.optional(v.union([v.string(), v.number()])),
});

type Options = v.InferOutput<typeof OptionsSchema>;

/** Reads an entry of an encounter, and makes something of its creature. */
const finding =
  <Found>(make: (member: Member) => Promise<Found>) =>
  async (entry: unknown) => {
    const member = typeof entry === "string" ? await memberNamed(entry) : memberOf(entry);
    return member && make(member);
  };

async function played(given: unknown, { fights = USUAL_FIGHTS, seed }: Options) {
  const encounter = await readEncounter(given, finding(fighterMaker()));
  const forecaster = new Forecaster(encounter, houseRules(), seed);
  await playUntil(forecaster, fights);
  return { name: encounter.name, ...forecaster.forecast, advice: adviceFor(forecaster).map(sentenceOf) };
}

async function built(given: unknown, options: Options) {
  const candidates = await Candidates.open();
  const wishes = await readWishes(given, {
    fighter: finding(fighterMaker()),
    candidate: finding((member) => candidates.one(member)),
    pool: async () => candidates.pool((await knownEnemies()).usual),
  });
  const found = await search({ ...wishes, ...options, rules: houseRules() });
  return { name: wishes.name, ...answerOf(found!, t) };
}

export async function forecast(given: unknown, options: Options = {}) {
  requireGM();
  const answer = asksForFight(given) ? built : played;
  try {
    return await answer(given, checked(OptionsSchema, options));
  } catch (error) {
    throw error instanceof EncounterError ? refusalOf(error) : error;
  }
}
