/** Damage and healing with no attacker. They go through the same rules and cards as an attack. */
import type { Hazard } from "../../src/card/link.ts";
import type { Blow } from "../../src/card/request.ts";
import { hazardOf } from "../../src/rules/attack.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import { type Audience, chosenAudience } from "../compat.ts";
import { checkParts } from "../data/weapon.ts";
import { t } from "../utils/i18n.ts";
import { readFormula } from "../utils/notices.ts";
import { type Aimed, marksOf } from "../attack/targets.ts";
import { postCard } from "../attack/post.ts";
import { rollBlow, rollIgnition } from "../attack/roll.ts";

/** Dice that have been rolled and shown already, and who saw them. */
export interface Thrown {
  faces: number[];
  audience: Audience;
}

async function post(title: string, plan: Omit<Blow, "faces">, aimed: readonly Aimed[], thrown?: Thrown) {
  const marks = marksOf(aimed);
  const audience = thrown?.audience ?? chosenAudience();
  const { blow, rolls } = thrown
    ? { blow: { ...plan, faces: { attack: [], damage: [thrown.faces] } }, rolls: [] }
    : await rollBlow(plan, !audience.blind);
  const ignition = await rollIgnition(plan.attack, marks, !audience.blind);
  const request = { title, img: null, source: null, turn: null, blows: [blow], gifts: [], targets: ignition.targets };
  return postCard(request, { rolls: [...rolls, ...ignition.rolls], audience });
}

export async function dealDamage(aimed: readonly Aimed[], hazard: Hazard, thrown?: Thrown) {
  const { ap, ignoresArmor, title, ...part } = hazard;
  checkParts([part]);
  const attack = hazardOf(damageOf({ kind: "power", parts: [part], ap, ignoresArmor }));
  return post(title || t("Card.damage"), { attack, healing: null, status: null }, aimed, thrown);
}

/** `formula` is in Hits. */
export async function giveHealing(aimed: readonly Aimed[], formula: string, title = "") {
  return post(title || t("Card.healing"), { attack: null, healing: readFormula(formula), status: null }, aimed);
}
