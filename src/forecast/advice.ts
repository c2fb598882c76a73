/** Advice on an encounter. A sentence that names a creature is true of all on its side who have that name. */
import { sum } from "../rules/tables.ts";
import { aboutArmor, type Advice, attemptsOn, bouncesOff } from "./armor-advice.ts";
import type { Combatant } from "./combatant.ts";
import { type Forecast, type Forecaster, type Verdict, VERDICTS } from "./forecast.ts";
import { unplacedItems } from "./unplayed.ts";

/** An enemy is named as the chief threat if it deals more than this share of its side's damage. */
const CHIEF_THREAT = 0.5;
/** Ammunition is mentioned if the chance that it runs out is above this. */
const RUNS_OUT = 0.3;
/** An enemy hardly hurts a creature if it takes less than this share of its health, over a whole fight. */
const HARDLY = 0.05;

/** Those who are standing, in a list for each name. */
function byName(side: readonly Combatant[]): Combatant[][] {
  const standing = side.filter(({ health }) => health > 0);
  const names = new Set(standing.map(({ name }) => name));
  return [...names].map((name) => standing.filter((combatant) => combatant.name === name));
}

/** One of each set of identical creatures. */
const distinct = (all: readonly Combatant[]) => [...new Map(all.map((each) => [each.profile, each])).values()];

const pairsOf = <Value>(some: readonly Value[], others: readonly Value[]) =>
  some.flatMap((one) => others.map((other): [Value, Value] => [one, other]));

/** The first `most` warnings that hold for every hero of one name against every enemy of one name. */
function warningsOf(heroes: Combatant[][], enemies: Combatant[][], most: number): Advice[] {
  const warnings: Advice[] = [];
  for (const [attackers, targets] of pairsOf(heroes, enemies)) {
    const all = pairsOf(distinct(attackers), distinct(targets)).map((pair) => aboutArmor(...pair));
    if (all[0] && new Set(all.map((advice) => JSON.stringify(advice))).size === 1) warnings.push(all[0]);
    if (warnings.length === most) break;
  }
  return warnings;
}

/** Armor that stops an enemy at first may corrode, so the fights that were played must bear it out. */
function safetyOf(heroes: Combatant[][], enemies: Combatant[][], { party }: Forecast): Advice[] {
  return pairsOf(enemies, heroes).flatMap(([attackers, targets]): Advice[] => {
    const isUnhurt = ({ index, health }: Combatant) =>
      sum(attackers.map((attacker) => party[index]!.takenFrom[attacker.index]!)) < HARDLY * health;
    const isProof = ([attacker, target]: [Combatant, Combatant]) => attemptsOn(attacker, target).every(bouncesOff);
    const isSafe = targets.every(isUnhurt) && pairsOf(distinct(attackers), distinct(targets)).every(isProof);
    return isSafe ? [{ key: "safe", words: { name: targets[0]!.name, enemy: attackers[0]!.name } }] : [];
  });
}

function threatsOf(enemies: Combatant[][], { party, foes }: Forecast): Advice[] {
  const all = sum(foes.map(({ dealt }) => dealt));
  return (enemies.length > 1 ? enemies : []).flatMap((namesakes): Advice[] => {
    const share = sum(namesakes.map(({ index }) => foes[index - party.length]!.dealt)) / all;
    const words = { enemy: namesakes[0]!.name, percent: Math.round(100 * share) };
    return share > CHIEF_THREAT ? [{ key: "threat", words }] : [];
  });
}

/** Namesakes each have a chance of their own, which one sentence cannot give. */
function shortagesOf(heroes: Combatant[][], { party }: Forecast): Advice[] {
  return heroes
    .flatMap((namesakes) => (namesakes.length === 1 ? namesakes : []))
    .flatMap(({ name, index, profile }) =>
      party[index]!.spent.flatMap(({ name: rounds, runsOut }): Advice[] =>
        runsOut > RUNS_OUT && profile.fighter.rounds.some((each) => each.name === rounds)
          ? [{ key: "runsOut", words: { name, rounds, percent: Math.round(100 * runsOut) } }]
          : [],
      ),
    );
}

/** The fight may go otherwise than forecast, for want of these. */
function leftOutOf(everyone: readonly Combatant[], { unplayed }: Forecast): Advice[] {
  const items = unplacedItems(everyone.map(({ profile }) => profile.fighter)).join(", ");
  const advice: Advice[] = items ? [{ key: "places", words: { items } }] : [];
  return unplayed.length > 0 ? [...advice, { key: "talents", words: { talents: unplayed.join(", ") } }] : advice;
}

export function adviceFor({ start, forecast }: Forecaster): Advice[] {
  const heroes = byName(start.party);
  const enemies = byName(start.foes);
  return [
    ...warningsOf(heroes, enemies, 3),
    ...threatsOf(enemies, forecast),
    ...shortagesOf(heroes, forecast).slice(0, 2),
    ...safetyOf(heroes, enemies, forecast).slice(0, 2),
    ...leftOutOf([...heroes, ...enemies].flat(), forecast),
  ];
}

export type Step = "more" | "fewer";

/** A GM is told what one enemy more would do; or one fewer, if the fight is deadly or worse. */
export const stepFrom = (verdict: Verdict): Step =>
  VERDICTS.indexOf(verdict) >= VERDICTS.indexOf("deadly") ? "fewer" : "more";

/** Says what that step does to the verdict. A move in the wrong direction is sampling error, and is ignored. */
export function aboutStep(enemy: string, from: Verdict, to: Verdict): Advice | null {
  const change = VERDICTS.indexOf(to) - VERDICTS.indexOf(from);
  const words = { enemy };
  if (stepFrom(from) === "more") return change > 0 && to !== "trivial" ? { key: `more.${to}`, words } : null;
  return change < 0 && to !== "hopeless" ? { key: `fewer.${to}`, words } : null;
}
