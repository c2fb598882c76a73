/** What a card's buttons do. They read ids from the page, and every number from the card or the ledger. */
import type { Corrections } from "../../../src/ledger/entries.ts";
import { areaOf } from "../../../src/rules/area.ts";
import { caughtBy, exposedTargets } from "../../attack/caught.ts";
import { askCheckOptions } from "../../attack/check.ts";
import { cardTargetsOf } from "../../attack/targets.ts";
import { chosenTokens } from "../../canvas/selection.ts";
import type { Card } from "../../data/card.ts";
import { findActor, requireActor, tokenOf } from "../../utils/lookup.ts";
import { Refusal, requireGM } from "../../utils/notices.ts";
import { applyCard } from "../apply.ts";
import { answerCheck } from "../checks.ts";
import { addTargets, dismiss, rule, setUndone } from "../corrections.ts";
import { defend } from "../defense.ts";
import { putOut, stabilise } from "../rest.ts";

/** Each toggle's ruling when it is pressed, and when it is released. */
const RULINGS: Record<string, [Corrections, Corrections]> = {
  hit: [{ verdict: "hit" }, { verdict: null }],
  miss: [{ verdict: "miss" }, { verdict: null }],
  defended: [{ verdict: "defended" }, { verdict: null }],
  half: [{ scale: 0.5 }, { scale: 1 }],
  double: [{ scale: 2 }, { scale: 1 }],
  ignoreArmor: [{ ignoresArmor: true }, { ignoresArmor: false }],
};

/** A card's first targets bring in all whom its area catches. Later ones are only those chosen. */
async function addChosenTokens(card: Card): Promise<void> {
  const { source, rolls } = card.request;
  const attacker = source && findActor(source.actor);
  const area = card.targets.length === 0 ? areaOf(card.request) : null;
  const chosen = chosenTokens(source?.actor);
  if (chosen.length === 0) throw new Refusal(source ? "noTarget" : "nobodyChosen");
  const caught = caughtBy({ user: attacker && tokenOf(attacker), area, reach: rolls[0]?.reach }, chosen);
  if (caught.size === 0) throw new Refusal("outsideArea");
  await addTargets(card, rolls[0]?.attack?.roll ? exposedTargets(caught) : cardTargetsOf([...caught.keys()]));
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
    case "rollCheck":
      return answerCheck(card, target, {});
    case "rollCheckWith": {
      const options = await askCheckOptions(card.request.check?.name ?? "");
      return options ? answerCheck(card, target, options) : undefined;
    }
    case "rollForRest":
      return answerCheck(card);
    case "stabilise":
      return stabilise(requireActor(target));
  }
  const ruling = RULINGS[cardAction]?.[pressed === "true" ? 1 : 0];
  if (ruling) await rule(card, requireActor(target), result, ruling);
}
