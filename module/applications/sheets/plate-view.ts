/** What gets through a creature's armor, as its sheet says it. */
import { chanceToPass } from "../../../src/rules/armor.ts";
import type { DamageType } from "../../../src/rules/damage-types.ts";
import type { Defense } from "../../../src/rules/defense.ts";
import { entriesOf } from "../../../src/rules/tables.ts";
import { apLabel } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";
import { percent } from "../odds/numbers.ts";

const DICE = [4, 6, 8, 10, 12];

export function plateView({ grade, wards, vulnerable, resist, immune }: Defense) {
  const names = (types: readonly DamageType[]) => ({ types: listed(types.map((type) => t(`DamageType.${type}`))) });
  const lines = [
    grade === 0 ? t("Sheet.Plate.bare") : t("Sheet.Plate.stops", { least: grade + 1, ap: apLabel(grade) }),
    grade > 0 && t(wards.length > 0 ? "Sheet.Plate.warded" : "Sheet.Plate.direct", names(wards)),
    ...entriesOf({ vulnerable, resist, immune }).map(
      ([set, types]) => types.length > 0 && t(`Sheet.Plate.${set}`, names(types)),
    ),
  ];
  return {
    dice: DICE.map((faces) => {
      const chance = chanceToPass(faces, grade);
      return { faces, share: Math.round(100 * chance), hint: t("Sheet.Plate.die", { faces, chance: percent(chance) }) };
    }),
    lines: lines.filter(Boolean),
  };
}
