/** `armorGrade.forecast`, for macros. */
import * as v from "valibot";
import { adviceFor } from "../../../src/forecast/advice.ts";
import { readEncounter } from "../../../src/forecast/encounter.ts";
import { Forecaster, USUAL_FIGHTS } from "../../../src/forecast/forecast.ts";
import { EncounterError, MOST_FIGHTS } from "../../../src/forecast/limits.ts";
import { meaningOf, requireRankable } from "../../../src/forecast/names.ts";
import { between } from "../../../src/schema/values.ts";
import { actorOf, asTarget } from "../../attack/targets.ts";
import { knownFeatures } from "../../characters/rank-list.ts";
import { readyCharacterNamed } from "../../characters/ready.ts";
import type { Rank } from "../../data/ranks.ts";
import { isCreature } from "../../utils/lookup.ts";
import { checked, requireGM } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { fighterMaker } from "./fighters.ts";
import type { Member } from "./member.ts";
import { packed, playUntil, refusalOf, sentenceOf } from "./run.ts";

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

/**
 * Reads a name or a UUID. The compendia's actors are searched before the world's, so a name means what it does on the
 * command line.
 */
async function memberNamed(text: string): Promise<Member | undefined> {
  const meaning = meaningOf(text, {
    creature: among([...packed("characters"), ...packed("enemies"), ...game.actors.filter(isCreature)]),
    rank: among(await knownFeatures("rank")),
    archetype: among(await knownFeatures("archetype")),
  });
  if (!meaning) return /^(Actor|Scene|Compendium)\./.test(text) ? memberOf(await fromUuid(text)) : undefined;
  if ("creature" in meaning) return memberOf(await fromUuid(meaning.creature.uuid), meaning.rank);
  const actor = await readyCharacterNamed(meaning.archetype.name, meaning.level);
  return actor && { actor };
}

const OptionsSchema = v.strictObject({
  fights: v.optional(between(1, MOST_FIGHTS), USUAL_FIGHTS),
  seed: v.optional(v.union([v.string(), v.number()])),
});

export async function forecast(given: unknown, options: v.InferInput<typeof OptionsSchema> = {}) {
  requireGM();
  const { fights, seed } = checked(OptionsSchema, options);
  const fighterOf = fighterMaker();
  async function find(entry: unknown) {
    const member = typeof entry === "string" ? await memberNamed(entry) : memberOf(entry);
    return member && fighterOf(member);
  }
  try {
    const encounter = await readEncounter(given, find);
    const forecaster = new Forecaster(encounter, houseRules(), seed);
    await playUntil(forecaster, fights);
    return { name: encounter.name, ...forecaster.forecast, advice: adviceFor(forecaster).map(sentenceOf) };
  } catch (error) {
    throw error instanceof EncounterError ? refusalOf(error) : error;
  }
}
