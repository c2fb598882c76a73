/** What the window and the API share. */
import type { Advice } from "../../../src/forecast/armor-advice.ts";
import type { Forecaster } from "../../../src/forecast/forecast.ts";
import type { EncounterError } from "../../../src/forecast/limits.ts";
import { t } from "../../utils/i18n.ts";
import { inSlices } from "../../utils/live.ts";
import { isCreature } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";

export const sentenceOf = ({ key, words }: Advice) => t(`Forecast.Advice.${key}`, words);

export const refusalOf = ({ fault, words }: EncounterError) => new Refusal(`Encounter.${fault}`, words);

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

/** The creature that each name means, in lower case. The compendia's come before the world's, as on the command line. */
export function creaturesByName(): Map<string, { uuid: string }> {
  const creatures = [...packed("characters"), ...packed("enemies"), ...game.actors.filter(isCreature)];
  return new Map(creatures.toReversed().map((creature) => [creature.name.toLowerCase(), creature]));
}
