/** What makes a fight interesting. Each sentence is true by its forecast, or by the exact odds. */
import { sum } from "../../rules/tables.ts";
import type { Advice } from "../armor-advice.ts";
import { hasBestArmor, partIn, percentOf } from "./moment.ts";
import type { Trial } from "./trials.ts";
import type { Hook } from "./wishes.ts";

/** A sentence that is true, and how remarkable it is. At 1, a GM would point it out. */
type Remark = Hook & { weight: number };

/** The advice that is as much a reason to play a fight as a warning. */
function fromAdvice(advice: readonly Advice[]): Remark[] {
  return advice.flatMap(({ key, words }): Remark[] => {
    if (key.endsWith(".load")) return [{ key: "load", words, weight: 1.8 }];
    if (key.endsWith(".use")) return [{ key: "use", words, weight: 1.6 }];
    return key === "safe" ? [{ key, words, weight: 1.5 }] : [];
  });
}

function aboutParty({ forecast, forecaster }: Trial<unknown>): Remark[] {
  const { party } = forecast;
  return party.flatMap(({ name, down, health, dealt, spent }, who): Remark[] => {
    const others = party.filter((other, at) => at !== who && other.health > 0);
    if (health === 0 || others.length === 0 || others.some((other) => other.name === name)) return [];
    const part = partIn(forecast, who);
    const remarks: Remark[] = [];
    const lead = down - Math.max(...others.map((other) => other.down));
    if (lead >= 0.05)
      remarks.push({ key: "threatened", words: { name, percent: percentOf(down) }, weight: lead / 0.15 });
    const share = part.dealt * (others.length + 1);
    if (share >= 1.2 && others.every((other) => other.dealt < dealt))
      remarks.push({ key: "star", words: { name, percent: percentOf(part.dealt) }, weight: share / 1.4 });
    if (part.spared <= 0 && hasBestArmor(forecaster.start.party, who))
      remarks.push({ key: "exposed", words: { name }, weight: 1.3 });
    for (const { name: item, runsOut } of spent)
      if (runsOut >= 0.5)
        remarks.push({ key: "spent", words: { name, item, percent: percentOf(runsOut) }, weight: runsOut / 2 });
    return remarks;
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
    return weight >= 0.5 ? [{ key: "threat", words, weight }] : [];
  });
}

/** The most remarkable thing about a fight. One of a sort that has been said of another offer comes last. */
export function hookOf(trial: Trial<unknown>, advice: readonly Advice[], said: readonly Hook[]): Hook {
  const { forecast } = trial;
  const isNew = ({ key }: Hook) => Number(!said.some((hook) => hook.key === key));
  const [best] = [...fromAdvice(advice), ...aboutParty(trial), ...aboutRows(trial)].sort(
    (one, other) => isNew(other) - isNew(one) || other.weight - one.weight,
  );
  if (best) return { key: best.key, words: best.words };
  return { key: "plain", words: { rounds: Math.round(forecast.rounds), percent: percentOf(forecast.someoneDown) } };
}
