/** Advice on an encounter. Each piece is a language key with the values of its placeholders. */
import { warningOf } from "../odds/odds.ts";
import { sum } from "../rules/tables.ts";
import type { KeyUnder } from "../schema/language.ts";
import type { Setup } from "./fight.ts";
import type { Fighter } from "./fighter.ts";
import { type Encounter, type Forecast, Forecaster, MOST_CREATURES, type Verdict, VERDICTS } from "./forecast.ts";
import { canPay, type Profile } from "./profile.ts";

export interface Advice {
  key: KeyUnder<"Forecast.Advice">;
  words: Record<string, string | number>;
}

const distinct = <Value>(all: readonly Value[]) => [...new Set(all)];

/**
 * Warns if the attacker's first weapon, with its cheapest rounds, wounds the target only by a critical or never, and
 * names what to use instead. `isHelpless` means that nothing it carries does better.
 */
function aboutArmor({ tactics }: Setup, attacker: Profile, target: Profile): (Advice & { isHelpless: boolean }) | null {
  const derived = target.derivedFor(target.fighter.state, false);
  const prospects = tactics.prospects(attacker, derived);
  const left = attacker.supplies.map((supply) => supply.left);
  const options = attacker.options.filter((option) => canPay(option, left));
  const [usual] = options;
  const warning = usual && warningOf(prospects[usual.index]!.odds);
  if (!usual || !warning) return null;
  const working = options.filter(({ index }) => !warningOf(prospects[index]!.odds));
  working.sort((one, other) => prospects[other.index]!.odds.mean - prospects[one.index]!.odds.mean);
  const rounds = working.find(({ weapon }) => weapon === usual.weapon)?.rounds;
  const words = {
    name: attacker.fighter.name,
    weapon: usual.weapon.name,
    target: target.fighter.name,
    instead: rounds?.name ?? working[0]?.weapon.name ?? "",
  };
  return {
    key: `${warning}.${rounds ? "load" : working.length > 0 ? "use" : "stuck"}` as const,
    words,
    isHelpless: working.length === 0,
  };
}

/** An enemy is named as the chief threat if it deals more than this share of its side's damage. */
const CHIEF_THREAT = 0.5;
/** Ammunition is mentioned if the chance that it runs out is above this. */
const RUNS_OUT = 0.3;

export function adviceFor(setup: Setup, { party, foes }: Forecast): Advice[] {
  const heroes = distinct(setup.party);
  const enemies = distinct(setup.foes);
  const armor = heroes.flatMap((hero) => enemies.flatMap((enemy) => aboutArmor(setup, hero, enemy) ?? []));
  const safe = enemies.flatMap((enemy) =>
    heroes.flatMap((hero) =>
      aboutArmor(setup, enemy, hero)?.isHelpless
        ? [{ key: "safe" as const, words: { name: hero.fighter.name, enemy: enemy.fighter.name } }]
        : [],
    ),
  );
  const all = sum(foes.map(({ dealt }) => dealt));
  const threats = (enemies.length > 1 ? enemies : []).flatMap((enemy) => {
    const share = sum(foes.filter((_, index) => setup.foes[index] === enemy).map(({ dealt }) => dealt)) / all;
    return share > CHIEF_THREAT
      ? [{ key: "threat" as const, words: { enemy: enemy.fighter.name, percent: Math.round(100 * share) } }]
      : [];
  });
  const shortages = party.flatMap(({ name, spent }, index) =>
    spent
      .filter(
        (supply) =>
          supply.runsOut > RUNS_OUT && setup.party[index]!.fighter.rounds.some((rounds) => rounds.name === supply.name),
      )
      .map((supply) => ({
        key: "runsOut" as const,
        words: { name, rounds: supply.name, percent: Math.round(100 * supply.runsOut) },
      })),
  );
  const pieces = [...armor.slice(0, 3), ...threats, ...shortages.slice(0, 2), ...safe.slice(0, 2)];
  return [...new Map(pieces.map(({ key, words }) => [JSON.stringify([key, words]), { key, words }])).values()];
}

/** The encounters that have one more of some enemy; or one fewer, if this encounter is deadly or worse. */
export function neighboursOf(
  encounter: Encounter,
  verdict: Verdict,
): { enemy: Fighter; key: "more" | "fewer"; encounter: Encounter }[] {
  const { party, foes } = encounter;
  const key = VERDICTS.indexOf(verdict) >= VERDICTS.indexOf("deadly") ? "fewer" : "more";
  if (key === "more" ? party.length + foes.length >= MOST_CREATURES : foes.length < 2) return [];
  return distinct(foes)
    .slice(0, 6)
    .map((enemy) => ({
      enemy,
      key,
      encounter: { ...encounter, foes: key === "more" ? [...foes, enemy] : foes.toSpliced(foes.indexOf(enemy), 1) },
    }));
}

/** Says what one enemy more or fewer does to the verdict. A move in the wrong direction is sampling error, and is ignored. */
export function adviceFrom(
  { key, enemy }: ReturnType<typeof neighboursOf>[number],
  { forecast }: Forecaster,
  from: Forecast,
): Advice[] {
  const { verdict } = forecast;
  const step = VERDICTS.indexOf(verdict) - VERDICTS.indexOf(from.verdict);
  const words = { enemy: enemy.name };
  if (key === "more") return step > 0 && verdict !== "trivial" ? [{ key: `more.${verdict}`, words }] : [];
  return step < 0 && verdict !== "hopeless" ? [{ key: `fewer.${verdict}`, words }] : [];
}
