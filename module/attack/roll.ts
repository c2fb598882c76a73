import { type Blow, diceOf } from "../../src/card/request.ts";
import { AttackSchema, type Mark } from "../../src/schemas.ts";
import type { Attack } from "../../src/rules/attack.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import { carries } from "../../src/rules/elements.ts";
import { d20Roll, facesOf } from "../dice/d20.ts";
import { DamageRoll } from "../dice/damage-roll.ts";
import { checked } from "../utils/notices.ts";

export interface Rolled {
  blow: Blow;
  rolls: Roll[];
}

/** Damage is rolled even on a miss, so that a GM can make it a hit. */
export async function rollBlow(plan: Omit<Blow, "faces">, allowInteractive: boolean): Promise<Rolled> {
  const { attack, healing } = plan;
  if (attack) checked(AttackSchema, attack);
  const d20 = attack?.roll && (await d20Roll(attack.roll).evaluate({ allowInteractive }));
  const d20s = d20 ? facesOf(d20) : [];
  const rolls: Roll[] = d20 ? [d20] : [];
  const damage: number[][] = [];
  for (const [index, dice] of diceOf(plan, d20s).entries()) {
    const part = attack?.parts[index];
    const formula = formatFormula({ dice, flat: part?.flat ?? healing?.flat ?? 0 });
    const roll = dice.length > 0 && (part ? DamageRoll.of(formula, part, attack.ap) : new Roll(formula));
    if (roll) rolls.push(await roll.evaluate({ allowInteractive }));
    damage.push(roll ? facesOf(roll) : []);
  }
  return { blow: { ...plan, faces: { attack: d20s, damage } }, rolls };
}

/** Each target has its own ignition roll. A hidden target's is not thrown for all to see. */
export async function rollIgnition(
  attack: Attack | null | undefined,
  marks: readonly Mark[],
  allowInteractive: boolean,
) {
  if (!attack?.elemental || !carries(attack.parts, "fire")) return { targets: [...marks], rolls: [] };
  const throwFor = async (group: Mark[], byHand: boolean) => {
    const roll = group.length > 0 && (await new Roll(`${group.length}d10`).evaluate({ allowInteractive: byHand }));
    const faces = roll ? facesOf(roll) : [];
    return { roll, lit: group.map((mark, index): Mark => ({ ...mark, ignition: faces[index] ?? null })) };
  };
  const seen = await throwFor(
    marks.filter(({ hidden }) => !hidden),
    allowInteractive,
  );
  const unseen = await throwFor(
    marks.filter(({ hidden }) => hidden),
    false,
  );
  return { targets: [...seen.lit, ...unseen.lit], rolls: seen.roll ? [seen.roll] : [] };
}
