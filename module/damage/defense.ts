/** Active Defense: a use of a feature such as Dodge is spent on one check, which must beat the attack's total. */
import { attackTotalOf, canAnswer } from "../../src/ledger/defense.ts";
import { isCorrectable } from "../../src/ledger/fold.ts";
import { defends } from "../../src/rules/rolls.ts";
import { rollCheck } from "../attack/check.ts";
import { oneUseAtATime, payFor, usesLeftNow } from "../attack/supplies.ts";
import { expectedLedger, requireWritable } from "../ledger/write.ts";
import { isFighting } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { allOf } from "../utils/queue.ts";
import { correct, correction } from "./corrections.ts";

type Feature = Item.OfType<"feature">;

function answers(feature: Feature, actor: Actor.Implementation, resultId: string): boolean {
  const { ability, against } = feature.system.defense;
  const ledger = expectedLedger(actor);
  const defense = { id: feature.id ?? "", against, usesLeft: usesLeftNow(feature) };
  return ability !== "" && canAnswer(ledger, resultId, defense, isFighting(actor)) && isCorrectable(ledger, resultId);
}

/** The features with which a creature can still answer this hit. */
export const defensesAgainst = (actor: Actor.Implementation, resultId: string): Feature[] =>
  actor.items.contents.flatMap((item) => (item.is("feature") && answers(item, actor, resultId) ? [item] : []));

/** Answers the hit with this id, or else the latest that the feature can. */
export function defend(actor: Actor.Implementation, featureId: string, resultId?: string): Promise<void> {
  return oneUseAtATime(actor, async () => {
    await requireWritable(actor);
    const feature = actor.items.get(featureId);
    if (!feature?.is("feature")) throw new Refusal("itemGone");
    const { name, system } = feature;
    const result = [...expectedLedger(actor).results.values()].findLast(
      ({ id }) => id === (resultId ?? id) && answers(feature, actor, id),
    );
    const toBeat = result && attackTotalOf(result);
    const { ability, trained } = system.defense;
    if (!result || typeof toBeat !== "number" || !ability) throw new Refusal("noDefense", { name });
    const total = await rollCheck(actor, name, { ability, trained });
    const defended = { name, total, success: defends(total, toBeat) };
    await allOf([correct(actor, [correction(result.id, { defended })]), payFor(feature)]);
  });
}
