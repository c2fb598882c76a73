/** Works out what the window shows: a rough answer soon, then better ones. */
import { aboutStep, adviceFor, type Step, stepFrom } from "../../../src/forecast/advice.ts";
import type { SidesCover } from "../../../src/forecast/cover.ts";
import { type Encounter, Forecaster, USUAL_FIGHTS } from "../../../src/forecast/forecast.ts";
import { EncounterError, MOST_CREATURES } from "../../../src/forecast/limits.ts";
import type { Fire } from "../../../src/forecast/tactics.ts";
import type { HouseRules } from "../../../src/rules/house-rules.ts";
import { houseRules } from "../../utils/settings.ts";
import { fighterMaker } from "./fighters.ts";
import { anotherLike, rowNameOf } from "./member.ts";
import { playUntil, refusalOf, sentenceOf } from "./run.ts";
import type { Side } from "./side.ts";
import { resultView } from "./view.ts";

/** An answer is given after each of these counts of fights. */
const STAGES = [50, 500, USUAL_FIGHTS];
/** A neighbour whose verdict is the same after this many fights is played no further. */
const TRIAL_FIGHTS = 1000;
/** The rows of enemies for which one more or fewer is tried. */
const MOST_TRIED = 6;

export interface Choices {
  party: Side;
  foes: Side;
  fire: Fire;
  cover: SidesCover;
  /** The level of the characters that were added as archetypes. */
  level: number;
}

/** The encounter that a click on the + or the − of one row of enemies would give. */
interface Neighbour {
  enemy: string;
  step: Step;
  encounter: Encounter;
}

/** All that an answer depends on, as plain data that later play does not change. */
export interface Question {
  encounter: Encounter;
  neighbours: Neighbour[];
  rules: HouseRules;
}

export interface Answer {
  result?: ReturnType<typeof resultView>;
  refusal?: string;
  isWorking?: boolean;
}

const isPlayable = ({ party, foes }: Encounter) =>
  party.length > 0 && foes.length > 0 && party.length + foes.length <= MOST_CREATURES;

export async function questionOf({ party, foes, fire, cover }: Choices): Promise<Question> {
  const fighterOf = fighterMaker();
  const fightersOf = ({ roster }: Side) => Promise.all(roster.map(fighterOf));
  const friends = await fightersOf(party);
  const against = async (side: Side): Promise<Encounter> => ({
    party: friends,
    foes: await fightersOf(side),
    fire,
    cover,
  });
  const rows = [...foes.rows].map(([key, [first]]) => ({ key, first, enemy: rowNameOf(first) }));
  // If two rows have one name, a sentence could not say which it means.
  const named = rows.filter((row) => !rows.some((other) => other !== row && other.enemy === row.enemy));
  const neighbours: Neighbour[] = [];
  for (const { key, first, enemy } of named.slice(0, MOST_TRIED))
    neighbours.push(
      { enemy, step: "more", encounter: await against(foes.with(anotherLike(first))) },
      { enemy, step: "fewer", encounter: await against(foes.without(key)) },
    );
  return {
    encounter: await against(foes),
    neighbours: neighbours.filter(({ encounter }) => isPlayable(encounter)),
    rules: houseRules(),
  };
}

async function* forecastsOf({ encounter, neighbours, rules }: Question, isWanted: () => boolean) {
  const forecaster = new Forecaster(encounter, rules);
  for (const fights of STAGES) {
    if (!(await playUntil(forecaster, fights, isWanted))) return;
    yield { result: resultView(forecaster.forecast, adviceFor(forecaster).map(sentenceOf)), isWorking: true };
  }
  const { forecast } = forecaster;
  const advice = adviceFor(forecaster);
  for (const neighbour of neighbours.filter(({ step }) => step === stepFrom(forecast.verdict))) {
    const other = new Forecaster(neighbour.encounter, rules);
    if (!(await playUntil(other, TRIAL_FIGHTS, isWanted))) return;
    if (other.forecast.verdict === forecast.verdict) continue;
    // These are the very fights that the window plays after the click, so it then shows the verdict that was promised.
    if (!(await playUntil(other, USUAL_FIGHTS, isWanted))) return;
    const piece = aboutStep(neighbour.enemy, forecast.verdict, other.forecast.verdict);
    if (piece) advice.push(piece);
  }
  yield { result: resultView(forecast, advice.map(sentenceOf)) };
}

/** It ends early if `isWanted` turns false. */
export async function* answersTo(question: Question, isWanted: () => boolean): AsyncGenerator<Answer> {
  try {
    yield* isPlayable(question.encounter) ? forecastsOf(question, isWanted) : [{}];
  } catch (error) {
    if (!(error instanceof EncounterError)) throw error;
    yield { refusal: refusalOf(error).message };
  }
}
