/** Damage and healing with no attacker. They go through the same rules and cards as an attack. */
import type { Hazard } from "../../src/card/link.ts";
import { hazardOf } from "../../src/rules/attack.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import { postCard } from "../attack/post.ts";
import { rollDice, rollIgnition, type Unrolled } from "../attack/roll.ts";
import { cardTargetsOf, type Target } from "../attack/targets.ts";
import { type Audience, chosenAudience } from "../compat.ts";
import { checkParts } from "../data/items/weapon.ts";
import { t } from "../utils/i18n.ts";
import { readFormula } from "../utils/notices.ts";

/** Dice that have been rolled and shown already, and who saw them. */
export interface EarlierRoll {
  results: number[];
  audience: Audience;
}

async function post(title: string, plan: Unrolled, targets: readonly Target[], earlier?: EarlierRoll) {
  const chosen = cardTargetsOf(targets);
  const audience = earlier?.audience ?? chosenAudience();
  const { roll, rolls } = earlier
    ? { roll: { ...plan, results: { attack: [], damage: [earlier.results] } }, rolls: [] }
    : await rollDice(plan, !audience.blind);
  const ignition = await rollIgnition(plan.attack, chosen, !audience.blind);
  return postCard(
    { title, rolls: [roll], targets: ignition.targets },
    { rolls: [...rolls, ...ignition.rolls], audience },
  );
}

export async function dealDamage(targets: readonly Target[], hazard: Hazard, earlier?: EarlierRoll) {
  const { ap, ignoresArmor, title, ...part } = hazard;
  checkParts([part]);
  const attack = hazardOf(damageOf({ kind: "power", parts: [part], ap, ignoresArmor }));
  return post(title || t("Card.damage"), { attack, healing: null, status: null }, targets, earlier);
}

/** `formula` is in Hits. */
export async function giveHealing(targets: readonly Target[], formula: string, title = "") {
  return post(title || t("Card.healing"), { attack: null, healing: readFormula(formula), status: null }, targets);
}
