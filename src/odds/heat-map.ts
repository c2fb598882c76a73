import type { Attack } from "../rules/attack.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { attacksToDown, oddsFor, type OddsTarget } from "./odds.ts";

export interface HeatCell {
  mean: number;
  attacks: number | null;
  wound: number;
  onlyByCritical: boolean;
}

/** Every attack against every target, row by row. One cell is worked out at a time, so that a page can pause between. */
export function* heatCells(
  attacks: readonly Attack[],
  targets: readonly OddsTarget[],
  rules: HouseRules,
): Generator<HeatCell> {
  for (const attack of attacks) {
    const against = oddsFor(attack, rules);
    for (const target of targets) {
      const odds = against(target);
      const { mean, wound, onlyByCritical } = odds;
      yield { mean, attacks: attacksToDown(odds, target.health), wound, onlyByCritical };
    }
  }
}
