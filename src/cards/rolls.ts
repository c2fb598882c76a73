/** A card's dice, as each of its targets meets them. */
import { diceToRoll, doublesDice } from "../rules/attack.ts";
import { d20Count, withReasons } from "../rules/d20.ts";
import { couldShow, countDice, type Dice, firstHalves, joinHalves } from "../rules/dice.ts";
import type { CardRoll, CardTarget } from "../schema/values.ts";

/** Those of a card's targets that its roll with this index is for. */
export const targetsOfRoll = (targets: readonly CardTarget[], index: number) =>
  targets.filter(({ roll = index }) => roll === index);

/** The dice that are rolled after the d20, a list for each part. */
export function diceOf({ attack, healing }: Pick<CardRoll, "attack" | "healing">, d20s: readonly number[]): Dice[][] {
  if (attack) return attack.parts.map((part) => diceToRoll(part, attack.roll, d20s));
  return healing ? [healing.dice] : [];
}

/** A roll as one target meets it: with its own attack roll, and as much of the one damage roll as that earns. */
export function rollAgainst(roll: CardRoll, target: CardTarget): CardRoll {
  const { reasons, d20s: own, secondD20, criticalDice, isObject } = target;
  const { attack, results } = roll;
  if (!attack?.roll) return roll;
  const test = withReasons(attack.roll, reasons);
  const shared = secondD20 === undefined ? results.attack : [...results.attack, secondD20];
  // A target's conditions may cancel the advantage with which the card's roll was made. Its first d20 then stands.
  const d20s = own ?? (test.mode === "normal" && attack.roll.mode !== "normal" ? shared.slice(0, 1) : shared);
  const doubles = !isObject && doublesDice(test, d20s);
  const damage = results.damage.map((faces, index) => {
    const dice = attack.parts[index]?.dice ?? [];
    if (doubles) return criticalDice ? joinHalves(dice, faces, criticalDice[index] ?? []) : faces;
    return faces.length === countDice(dice) * 2 ? firstHalves(dice, faces) : faces;
  });
  if (isObject) return { ...roll, attack: { ...attack, roll: null }, results: { attack: [], damage } };
  const met = test === attack.roll ? attack : { ...attack, roll: test };
  return { ...roll, attack: met, results: { attack: d20s, damage } };
}

/** Could the roll's dice have given its results, no more and no fewer? */
function isPossible(roll: CardRoll): boolean {
  const { attack: d20s, damage } = roll.results;
  const test = roll.attack?.roll;
  const lists = diceOf(roll, d20s);
  return (
    couldShow(test ? [{ count: d20Count(test.mode), faces: 20 }] : [], d20s) &&
    lists.length === damage.length &&
    lists.every((dice, index) => couldShow(dice, damage[index]!))
  );
}

/** Whether each roll is possible as each of these targets meets it, or as it stands if there are none. */
export const arePossible = (rolls: readonly CardRoll[], targets: readonly CardTarget[]) =>
  rolls.every((roll, index) => {
    const own = targetsOfRoll(targets, index);
    return own.length > 0 ? own.every((target) => isPossible(rollAgainst(roll, target))) : isPossible(roll);
  });
