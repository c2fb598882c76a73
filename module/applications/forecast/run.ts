/** Runs forecasts without holding up the page. */
import * as v from "valibot";
import { type Advice, adviceFor } from "../../../src/forecast/advice.ts";
import { EncounterError, readEncounter } from "../../../src/forecast/encounter.ts";
import { Forecaster, MOST_CREATURES, MOST_FIGHTS, USUAL_FIGHTS } from "../../../src/forecast/forecast.ts";
import { between } from "../../../src/schema/values.ts";
import { actorOf, asTarget } from "../../attack/targets.ts";
import { t } from "../../utils/i18n.ts";
import { inSlices } from "../../utils/live.ts";
import { isCreature } from "../../utils/lookup.ts";
import { checked, Refusal, requireGM } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { fighterMaker } from "./fighters.ts";

export const sentenceOf = ({ key, words }: Advice) => t(`Forecast.Advice.${key}`, words);

/** Plays until the forecaster has this many fights. Stops and resolves to false if `isWanted` turns false. */
export async function playUntil(forecaster: Forecaster, fights: number, isWanted = () => true): Promise<boolean> {
  function* steps() {
    while (forecaster.fights < fights) yield forecaster.play();
  }
  return (await inSlices(steps(), isWanted)) !== null && isWanted();
}

/** The system's ready characters and enemies, by name and UUID. */
export const packed = (pack: "characters" | "enemies") =>
  (game.packs.get(`${SYSTEM_ID}.${pack}`)?.index.contents ?? []).map(({ name = "", uuid }) => ({ name, uuid }));

/**
 * Finds an actor by name or UUID. The compendia are searched before the world, so a name means what it does on the
 * command line.
 */
async function actorNamed(text: string): Promise<unknown> {
  const named = [...packed("characters"), ...packed("enemies"), ...game.actors].find(
    ({ name }) => name.toLowerCase() === text.toLowerCase(),
  );
  return named || /^(Actor|Scene|Compendium)\./.test(text) ? fromUuid(named?.uuid ?? text) : null;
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
    const target = asTarget(typeof entry === "string" ? await actorNamed(entry) : entry);
    const actor = target && actorOf(target);
    return actor && isCreature(actor) ? fighterOf(actor) : undefined;
  }
  const encounter = await readEncounter(given, find).catch((error: unknown) => {
    if (!(error instanceof EncounterError)) throw error;
    throw new Refusal(`Encounter.${error.fault}`, { path: error.path, detail: error.detail, most: MOST_CREATURES });
  });
  const forecaster = new Forecaster(encounter, houseRules(), seed);
  await playUntil(forecaster, fights);
  const { setup, forecast: result } = forecaster;
  return { name: encounter.name, ...result, advice: adviceFor(setup, result).map(sentenceOf) };
}
