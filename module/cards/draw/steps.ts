/** How a roll's dice came to its damage, in words, as far as this viewer may know. */
import type { Hit } from "../../../src/ledger/hit.ts";
import { type Attack, LEFT_BY_SUCCESS, type Resolution } from "../../../src/rules/attack.ts";
import { type DamageResult, isStopped, isStoppedWhole, type PartResult } from "../../../src/rules/damage.ts";
import { IGNITES_ON } from "../../../src/rules/defense.ts";
import { sum } from "../../../src/rules/tables.ts";
import { signed } from "../../../src/schema/language.ts";
import type { CardRoll } from "../../../src/schema/values.ts";
import { apLabel, d20View } from "../../utils/describe.ts";
import { coverStops } from "../../utils/describe-cover.ts";
import { t } from "../../utils/i18n.ts";

export const diceView = (results: readonly number[], threshold = 0) =>
  results.map((result) => ({ result, stopped: isStopped(result, threshold) }));

/** Nothing is said of the conditions of an attacker that the viewer cannot see. A Keen 19 is critical only if it hit. */
export function rollView({ attack, results }: CardRoll, isAttackerUnseen: boolean, outcome?: string | null) {
  if (!attack?.roll || results.attack.length === 0) return null;
  const reasons = attack.roll.reasons?.filter(({ cause }) => !isAttackerUnseen || !cause.startsWith("own."));
  const view = d20View({ ...attack.roll, reasons }, results.attack);
  return {
    ...view,
    critical: view.natural === 20 || outcome === "critical",
    fumble: view.natural === 1,
    label: t("Card.attackRoll"),
  };
}

function whyOf({ reason, threshold }: PartResult, { defense: { grade }, target: { behind } }: Hit, ap: number): string {
  if (reason === "cover") return behind ? coverStops(behind, ap) : "";
  if (reason !== "kinetic" && reason !== "warded") return t(`Why.${reason}`);
  if (grade === 0) return t("Why.unarmored");
  const armor = ap > 0 ? t("Why.pierced", { grade, ap: apLabel(ap), threshold }) : t("Why.grade", { grade });
  return reason === "warded" ? t("Why.warded", { armor }) : armor;
}

function partView(result: PartResult, index: number, attack: Attack, hit: Hit) {
  const part = attack.parts[index];
  const lostFlat = part && part.dice.length > 0 && result.flat === 0 ? part.flat : 0;
  return {
    type: part && attack.parts.length > 1 ? t(`DamageType.${part.type}`) : "",
    dice: diceView(result.faces, result.threshold),
    flat: result.flat || lostFlat ? { text: signed(result.flat || lostFlat), stopped: lostFlat !== 0 } : null,
    why: whyOf(result, hit, attack.ap),
  };
}

/** Resistances and Toughness are named only to those who may observe the target. */
function defenseSteps({ parts, toughness }: DamageResult, attack: Attack, observed: boolean): string[] {
  const afterArmor = sum(parts.map((part) => part.afterArmor));
  const afterResistance = sum(parts.map((part) => part.afterResistance));
  const afterToughness = afterResistance - toughness;
  if (!observed)
    return afterArmor === afterToughness ? [] : [t("Step.unknown", { from: afterArmor, to: afterToughness })];
  const steps = parts.flatMap(({ resistance, afterArmor: from, afterResistance: to }, index) => {
    const type = attack.parts[index]?.type;
    return from === to || resistance === "none" || !type
      ? []
      : t(`Step.${resistance}`, { type: t(`DamageType.${type}`), from, to });
  });
  return toughness > 0 ? [...steps, t("Step.toughness", { from: afterResistance, to: afterToughness })] : steps;
}

export function stepsView(hit: Hit, { steps, ignition, damage }: Resolution, observed: boolean) {
  const {
    roll: { attack },
    success,
    target: { fuel },
  } = hit;
  if (!steps || !attack) return null;
  const lines = defenseSteps(steps, attack, observed);
  if (attack.magic > 0)
    lines.push(t("Step.magic", { magic: attack.magic, from: steps.total - attack.magic, to: steps.total }));
  const left = success ? Math.floor(steps.total * LEFT_BY_SUCCESS[success]) : steps.total;
  if (success) lines.push(t("Step.passed", { from: steps.total, to: left }));
  if (damage !== left) lines.push(t(damage > left ? "Step.double" : "Step.half", { from: left, to: damage }));
  if (fuel && ignition?.needed === IGNITES_ON[fuel])
    lines.push(t("Step.inFuel", { flammability: t(`Flammability.${fuel}`) }));
  if (ignition) lines.push(t(ignition.face >= ignition.needed ? "Step.ignites" : "Step.noIgnition", ignition));
  const metCover = steps.parts.find(({ reason }) => reason === "cover");
  return {
    parts: steps.parts.map((result, index) => partView(result, index, attack, hit)),
    stoppedWhole: isStoppedWhole(steps),
    byCover: metCover && whyOf(metCover, hit, attack.ap),
    lines,
  };
}
