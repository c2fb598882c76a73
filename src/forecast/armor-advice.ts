/** Advice on what gets through armor, between two creatures as they stand before the fight. */
import { type Odds, warningOf } from "../odds/odds.ts";
import { elementalGains } from "../rules/elements.ts";
import { loadedStack } from "../rules/supplies.ts";
import type { KeyUnder } from "../schema/language.ts";
import type { Combatant } from "./combatant.ts";
import type { Option } from "./derived-values.ts";

/** A language key with the values of its placeholders. */
export interface Advice {
  key: KeyUnder<"Forecast.Advice">;
  words: Record<string, string | number>;
}

/** An attack that a creature can pay for, and what it does to one target. */
interface Attempt {
  option: Option;
  odds: Odds;
  /** A hit can leave the target Burning or Corroding, and so does harm even if armor stops every die. */
  afflicts: boolean;
}

export function attemptsOn(attacker: Combatant, { derived }: Combatant): Attempt[] {
  return attacker.options.map((option) => {
    const attack = attacker.derived.attackWith(option);
    const odds = attacker.derived.oddsAgainst(option, derived);
    const { burning, corroding } = elementalGains(attack.parts, derived.defense, { wounded: false, ignited: true });
    return { option, odds, afflicts: Boolean(burning || corroding) };
  });
}

/** Whether the attack does no harm without a critical. */
export const bouncesOff = ({ odds, afflicts }: Attempt) => !afflicts && warningOf(odds) !== null;

/** Whether a click on the weapon would fire these rounds. */
function isLoaded({ weapon, rounds }: Option, { profile }: Combatant): boolean {
  const fitting = profile.options.flatMap((option) => (option.weapon === weapon && option.rounds) || []);
  return !rounds || rounds === loadedStack(weapon.system, fitting, Object.is);
}

/** Warns if the attacker's first weapon, as it is loaded, bounces off the target, and says what would do better. */
export function aboutArmor(attacker: Combatant, target: Combatant): Advice | null {
  const attempts = attemptsOn(attacker, target);
  const usual = attempts.find(({ option }) => isLoaded(option, attacker));
  const warning = usual && bouncesOff(usual) && warningOf(usual.odds);
  if (!warning) return null;
  const words = { name: attacker.name, weapon: usual.option.weapon.name, target: target.name };
  const better = attempts.filter(({ odds, afflicts }) => afflicts || odds.mean > usual.odds.mean);
  if (better.length === 0) return { key: `${warning}.stuck`, words };
  const working = better
    .filter(({ odds }) => !warningOf(odds) && odds.mean > usual.odds.mean)
    .sort((one, other) => other.odds.mean - one.odds.mean)
    .map(({ option }) => option);
  const best = working.find(({ weapon }) => weapon === usual.option.weapon) ?? working[0];
  if (!best) return { key: `${warning}.plain`, words };
  const instead = best.weapon.name;
  const rounds = best.rounds?.name ?? "";
  if (best.weapon === usual.option.weapon) return { key: `${warning}.load`, words: { ...words, instead: rounds } };
  if (isLoaded(best, attacker)) return { key: `${warning}.use`, words: { ...words, instead } };
  return { key: `${warning}.useWith`, words: { ...words, instead, rounds } };
}
