/** What makes a fight interesting. Each sentence is true by its forecast, or by the exact odds. */
import { sum } from "../../rules/tables.ts";
import type { Advice } from "../armor-advice.ts";
import type { Forecast } from "../forecast.ts";
import { partIn, percentOf } from "./moment.ts";
import type { Trial } from "./trials.ts";
import type { Hook } from "./wishes.ts";

/** A sentence that is true, and how remarkable it is. From 1 up, it is worth saying. */
type Remark = Hook & { weight: number };

/** The advice that is as much a reason to play a fight as a warning. */
function fromAdvice(advice: readonly Advice[]): Remark[] {
  return advice.flatMap(({ key, words }): Remark[] => {
    if (key.endsWith(".load")) return [{ key: "load", words, weight: 1.8 }];
    if (key.endsWith(".use")) return [{ key: "use", words, weight: 1.6 }];
    return key === "safe" ? [{ key, words, weight: 1.5 }] : [];
  });
}

function aboutParty(forecast: Forecast): Remark[] {
  const { party } = forecast;
  return party.flatMap(({ name, down, health }, who): Remark[] => {
    const others = party.filter((other, at) => at !== who && other.health > 0);
    if (health === 0 || others.length === 0 || others.some((other) => other.name === name)) return [];
    const { dealt } = partIn(forecast, who);
    const next = Math.max(...others.map((other) => other.down));
    const remarks: Remark[] = [
      { key: "star", words: { name, percent: percentOf(dealt) }, weight: (dealt * (others.length + 1)) / 1.4 },
      { key: "threatened", words: { name, percent: percentOf(down) }, weight: Math.min(1.7, (down - next) / 0.12) },
    ];
    return remarks.filter(({ weight }) => weight >= 1);
  });
}

/** A row that deals more of the damage than its numbers suggest. */
function aboutRows({ rows, forecast: { foes } }: Trial<unknown>): Remark[] {
  const all = sum(foes.map(({ dealt }) => dealt));
  let from = 0;
  return rows.flatMap(({ foe, count }): Remark[] => {
    const share = sum(foes.slice(from, from + count).map(({ dealt }) => dealt)) / all;
    from += count;
    const words = { enemy: foe.name, count, all: foes.length, percent: percentOf(share) };
    const weight = Math.min(1.7, (share - count / foes.length) / 0.2);
    return weight >= 1 ? [{ key: "threat", words, weight }] : [];
  });
}

/** The most remarkable thing about a fight. One of a sort that has been said of another offer comes last. */
export function hookOf(trial: Trial<unknown>, advice: readonly Advice[], said: readonly Hook[]): Hook {
  const { forecast } = trial;
  const isNew = ({ key }: Hook) => Number(!said.some((hook) => hook.key === key));
  const [best] = [...fromAdvice(advice), ...aboutParty(forecast), ...aboutRows(trial)].sort(
    (one, other) => isNew(other) - isNew(one) || other.weight - one.weight,
  );
  if (best) return { key: best.key, words: best.words };
  return { key: "plain", words: { rounds: Math.round(forecast.rounds), percent: percentOf(forecast.someoneDown) } };
}
