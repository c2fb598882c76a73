/** What a card's buttons do. They read ids from the page, and every number from the card or the ledger. */
import type { Corrections } from "../../src/ledger/entries.ts";
import { rollIgnition } from "../attack/roll.ts";
import { cardTargetsOf, withinBlast } from "../attack/targets.ts";
import { chosenTokens } from "../canvas/selection.ts";
import { applyCard } from "../damage/apply.ts";
import { addTargets, dismiss, rule, setUndone } from "../damage/corrections.ts";
import { defend } from "../damage/defense.ts";
import { putOut } from "../damage/rest.ts";
import type { Card } from "../data/card.ts";
import { requireActor } from "../utils/lookup.ts";
import { Refusal, requireGM } from "../utils/notices.ts";

/** Each toggle's ruling when it is pressed, and when it is released. */
const RULINGS: Record<string, [Corrections, Corrections]> = {
  hit: [{ verdict: "hit" }, { verdict: null }],
  miss: [{ verdict: "miss" }, { verdict: null }],
  defended: [{ verdict: "defended" }, { verdict: null }],
  half: [{ scale: 0.5 }, { scale: 1 }],
  double: [{ scale: 2 }, { scale: 1 }],
  ignoreArmor: [{ ignoresArmor: true }, { ignoresArmor: false }],
};

/** A card's first targets bring in all whom its blast catches. Later ones are only those chosen. */
async function addChosenTokens(card: Card): Promise<void> {
  const { source, blast = 0 } = card.request;
  const chosen = cardTargetsOf(withinBlast(chosenTokens(source?.actor), card.targets.length === 0 ? blast : 0));
  if (chosen.length === 0) throw new Refusal(source ? "noTarget" : "nobodyChosen");
  await addTargets(card, (await rollIgnition(card.request.rolls[0]?.attack, chosen, false)).targets);
}

export async function act(card: Card, data: DOMStringMap): Promise<void> {
  const { cardAction = "", target = "", result = "", feature = "", pressed } = data;
  switch (cardAction) {
    case "apply":
      requireGM();
      return applyCard(card, "click");
    case "dismiss":
      return dismiss(card);
    case "addTargets":
      return addChosenTokens(card);
    case "undo":
    case "redo":
      return setUndone(card, [requireActor(target)], cardAction === "undo", result);
    case "defend":
      return defend(requireActor(target), feature, result);
    case "putOut":
      return putOut(requireActor(target));
  }
  const ruling = RULINGS[cardAction]?.[pressed === "true" ? 1 : 0];
  if (ruling) await rule(card, requireActor(target), result, ruling);
}
