import { rollCheck } from "./check.ts";
import { submit } from "../ledger/desk.ts";
import { Refusal } from "../utils/notices.ts";
import { costOf, pay, usesLeft } from "./supplies.ts";
import { inTurn } from "./use.ts";

/** The features, such as Dodge and Parry, with which a creature can still answer a hit. */
export const defensesOf = (actor: Actor.Implementation): Item.OfType<"feature">[] =>
  actor.items.contents.flatMap((item) =>
    item.is("feature") && item.system.defense.ability && usesLeft(item) !== 0 ? [item] : [],
  );

/** Spends a use on a check against a card's attack. The keeper says whether it is beaten. */
export function defend(card: string, actor: Actor.Implementation, featureId: string): Promise<void> {
  return inTurn(actor, async () => {
    const feature = defensesOf(actor).find(({ id }) => id === featureId);
    const ability = feature?.system.defense.ability;
    if (!feature || !ability) throw new Refusal("noDefense");
    if (!game.users.activeGM) throw new Refusal("noGM");
    const cost = costOf(feature);
    const check = await rollCheck(actor, {
      name: feature.name,
      ability,
      trained: feature.system.defense.trained,
      modes: [],
    });
    if (!check?.id) return;
    await submit({ kind: "defend", card, target: actor.uuid, check: check.id });
    await pay(actor, cost);
  });
}
