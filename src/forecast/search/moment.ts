/** Whether a fight is one character's moment: they deal clearly more of the damage than usual, or shrug off more of it. */
import { sum } from "../../rules/tables.ts";
import type { Forecast } from "../forecast.ts";
import type { Hook } from "./wishes.ts";

/** One character's part in a fight. */
export interface Part {
  /** Their share of the party's damage. */
  dealt: number;
  /** How much less damage they take than the mean of the others, as a share of that. */
  spared: number;
}

/** Clearly more is a fifth more of the damage, and at least 5 points. */
const MORE_DEALT = { share: 0.2, least: 0.05 };
/** A protector is usually spared this much. In their moment, they are spared this much more. */
const PROTECTOR = 0.15;
const MORE_SPARED = 0.2;

export const percentOf = (share: number) => Math.round(100 * share);

/** `party` has the damage that each member deals and takes. */
export function partOf(party: readonly { dealt: number; taken: number }[], who: number): Part {
  const own = party[who]!;
  const others = party.filter((each) => each !== own && each.dealt + each.taken > 0);
  const takenByOthers = sum(others.map(({ taken }) => taken)) / others.length;
  return {
    dealt: own.dealt / (sum(party.map(({ dealt }) => dealt)) || 1),
    spared: takenByOthers > 0 ? 1 - own.taken / takenByOthers : 0,
  };
}

export const partIn = ({ party }: Forecast, who: number) =>
  partOf(
    party.map(({ dealt, takenFrom }) => ({ dealt, taken: sum(takenFrom) })),
    who,
  );

export const usualOf = (parts: readonly Part[]): Part => ({
  dealt: sum(parts.map(({ dealt }) => dealt)) / parts.length,
  spared: sum(parts.map(({ spared }) => spared)) / parts.length,
});

/** How far each measure is above the usual, where 1 is clearly above. */
function gainsOf(part: Part, usual: Part): Part {
  return {
    dealt: (part.dealt - usual.dealt) / Math.max(MORE_DEALT.least, MORE_DEALT.share * usual.dealt),
    spared: usual.spared >= PROTECTOR ? (part.spared - usual.spared) / MORE_SPARED : -Infinity,
  };
}

/** It is their moment at 1 or more. */
export const shineOf = (part: Part, usual: Part) => Math.max(...Object.values(gainsOf(part, usual)));

export function momentHook(forecast: Forecast, who: number, usual: Part): Hook {
  const part = partIn(forecast, who);
  const gains = gainsOf(part, usual);
  const key = gains.dealt >= Math.min(1, gains.spared) ? "dealt" : "spared";
  const words = { name: forecast.party[who]!.name, percent: percentOf(part[key]), usual: percentOf(usual[key]) };
  return { key: `moment.${key}`, words };
}
