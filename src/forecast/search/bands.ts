/** The middle of each verdict's band. A fight there keeps its verdict when it is forecast again. */
import { sum } from "../../rules/tables.ts";
import type { Forecast, Verdict } from "../forecast.ts";

type Range = readonly [least: number, most: number];

interface Band {
  /** The estimate's danger, and the share of its health that the party loses, in a typical fight of this verdict. */
  danger: number;
  lost: number;
  /** The chances that the party does not win, and that someone goes down. */
  defeat: Range;
  down: Range;
}

export const BANDS: Record<Verdict, Band> = {
  trivial: { danger: 0.18, lost: 0.07, defeat: [0, 0.01], down: [0, 0.012] },
  easy: { danger: 0.45, lost: 0.22, defeat: [0, 0.012], down: [0.065, 0.185] },
  fair: { danger: 0.8, lost: 0.45, defeat: [0, 0.1], down: [0.36, 1] },
  hard: { danger: 1.25, lost: 0.74, defeat: [0.22, 0.42], down: [0, 1] },
  deadly: { danger: 1.65, lost: 0.91, defeat: [0.58, 0.78], down: [0, 1] },
  hopeless: { danger: 2.4, lost: 0.985, defeat: [0.91, 1], down: [0, 1] },
};

const lostIn = ({ party }: Forecast) =>
  sum(party.map(({ healthLost }) => healthLost)) / sum(party.map(({ health }) => health));

/** 1 if a fight is too hard for the band, -1 if it is too easy, and 0 if it is within `errors` standard errors of it. */
export function sideOf(forecast: Forecast, want: Verdict, errors: number): number {
  const errorAt = (chance: number) => errors * Math.sqrt((chance * (1 - chance)) / forecast.fights);
  const sideIn = ([least, most]: Range, chance: number) =>
    Number(chance > most + errorAt(most) + 1e-9) - Number(chance < least - errorAt(least) - 1e-9);
  const { defeat, down } = BANDS[want];
  const side = sideIn(defeat, 1 - forecast.win) || sideIn(down, forecast.someoneDown);
  if (want === "trivial") return side || Number(lostIn(forecast) > 0.13);
  // A small party that seldom has someone down can still have an easy fight by its cost, or a fair one by its risk.
  const isEnough = want === "easy" ? lostIn(forecast) >= 0.19 : want === "fair" && forecast.win <= 0.945;
  return side < 0 && isEnough ? 0 : side;
}

/** The health that is lost levels off as fights get harder. This undoes that, so that it grows as the danger does. */
const strainOf = (lost: number) => Math.max(0.01, lost) * (1 + 0.8 * lost ** 6);

/** How many times more dangerous a fight is than a typical one of this verdict. */
export const excessOf = (forecast: Forecast, want: Verdict) => strainOf(lostIn(forecast)) / strainOf(BANDS[want].lost);
