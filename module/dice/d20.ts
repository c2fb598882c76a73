import type { D20Test } from "../../src/rules/d20.ts";

const D20 = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" } as const;

export function d20Roll({ mode, bonus }: D20Test): Roll {
  return new Roll(bonus ? `${D20[mode]} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : D20[mode]);
}

/** Every face that came up, in order, discarded ones too. */
export const facesOf = (roll: Roll) => roll.dice.flatMap((die) => die.results.map(({ result }) => result));
