/** Each target's share of a card's dice, read from the rolls in the chat log. */
import type { Data } from "../../practice/shared/objects.ts";
import { type Request, rollStep } from "./protocol.ts";

export const resultsOf = (roll?: Data): number[] =>
  roll?.terms.flatMap((term: Data) => term.results?.map(({ result }: Data) => result) ?? []) ?? [];

export interface Share {
  target: string;
  step: string;
  natural: number;
  total: number;
  results: number[];
}

const naturalOf = (roll: Data): number => roll.terms[0].results.find(({ active }: Data) => active).result;

/** In the soak only an unconscious target gives advantage, and only Stunned gives disadvantage. */
export function sharesOf(request: Request, added: Data[], rolls: Data[]): Share[] {
  if (!request.rolls[0]?.attack?.roll) return [];
  const attacks = rolls.filter(({ options, terms }) => !options.type && terms[0].faces === 20);
  const damages = rolls.filter(({ options }) => options.type).map(resultsOf);
  // Each attacker of a squad has one target, one attack roll and one damage roll.
  if (request.rolls.length > 1) {
    return request.targets.map(({ actor: target, roll: index }) => {
      const roll = attacks[index]!;
      return { target, step: rollStep(index), natural: naturalOf(roll), total: roll.total, results: damages[index]! };
    });
  }
  const [damage = [], more = []] = damages;
  const count = request.rolls[0].attack.parts[0].dice[0].count;
  const bonus = attacks[0]!.total - naturalOf(attacks[0]!);
  return [...request.targets, ...added].map(({ actor: target, reasons }, index) => {
    const roll = attacks.shift()!;
    const [first = 0, second] = resultsOf(roll);
    const wasRolledWithout = reasons && index === 0 && request.targets.length === 0;
    const natural = wasRolledWithout
      ? second
        ? first
        : Math.max(first, naturalOf(attacks.shift()!))
      : naturalOf(roll);
    const results = [...damage, ...more].slice(0, natural === 20 ? 2 * count : count);
    return { target, step: rollStep(0), natural, total: natural + bonus, results };
  });
}
