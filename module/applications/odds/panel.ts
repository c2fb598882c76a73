import { baselines } from "../../../src/odds/baselines.ts";
import { oddsFor, type OddsTarget, warningOf } from "../../../src/odds/odds.ts";
import type { Attack } from "../../../src/rules/attack.ts";
import { attacksOf } from "../../../src/rules/creature.ts";
import { carries } from "../../../src/rules/elements.ts";
import type { CardTarget } from "../../../src/schema/values.ts";
import { foreseenTargets } from "../../attack/caught.ts";
import { type AttackOptions, gatherAttack } from "../../attack/gather.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { damageTags, reasonLines } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";
import { inSlices } from "../../utils/live.ts";
import { findActor, mayObserve } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { renderTemplate } from "../../utils/system.ts";
import { amount, percent } from "./numbers.ts";

interface Line {
  name: string;
  target: OddsTarget;
  /** A baseline has no health, and so no chance to go down. */
  baseline: boolean;
  heading?: string;
}

function baselineLines(heading: string, exposure: Pick<OddsTarget, "cover" | "reasons">): Line[] {
  return baselines(houseRules()).map(({ class: armor, defense }, index) => ({
    name: t(`ArmorClass.${armor}`),
    target: { defense, health: 0, ...exposure },
    baseline: true,
    heading: index ? undefined : heading,
  }));
}

/**
 * One line for each target that the user may observe. For any other target only its token is read, and the five
 * baseline armors are listed instead. Such targets share those lines if they have the same cover and conditions.
 */
export function linesFor(targets: readonly CardTarget[]): Line[] {
  if (targets.length === 0) return baselineLines(t("Odds.noTarget"), { cover: "none" });
  const lines: Line[] = [];
  const unknown = new Map<string, CardTarget[]>();
  for (const target of targets) {
    const { name, cover, reasons, hidden } = target;
    const actor = findActor(target.actor);
    if (actor && mayObserve(actor) && (game.user.isGM || !hidden)) {
      const { defense, health } = actor.system;
      lines.push({ name, target: { defense, cover, reasons, health: health.value }, baseline: false });
    } else {
      const key = JSON.stringify([cover, reasons]);
      unknown.set(key, [...(unknown.get(key) ?? []), target]);
    }
  }
  for (const alike of unknown.values()) {
    const { cover, reasons } = alike[0]!;
    const names = listed(alike.map(({ name, hidden }) => (hidden ? t("Card.unseen") : name)));
    const heading = [t(`Odds.Unknown.${cover}`, { names }), ...reasonLines(reasons)].join(" · ");
    lines.push(...baselineLines(heading, { cover, reasons }));
  }
  return lines;
}

function* rowsOf(attack: Attack, lines: readonly Line[], attacks: number) {
  const against = oddsFor(attack, houseRules());
  for (const { name, target, baseline, heading } of lines) {
    const { hit, wound, down, burning, mean, onlyByCritical } = against(target);
    yield {
      name,
      heading,
      warning: warningOf({ wound, onlyByCritical }),
      hit: percent(hit),
      wound: percent(wound),
      down: baseline ? t("Odds.uncounted") : target.health === 0 ? t("Odds.alreadyDown") : percent(down),
      burning: percent(burning),
      mean: amount(mean),
      action: amount(mean * attacks),
    };
  }
}

async function contextOf(item: Usable, options: AttackOptions, isWanted: () => boolean) {
  const attack = gatherAttack(item, options);
  const lines = linesFor(foreseenTargets(item, options));
  const attacks = item.actor ? attacksOf(item.actor.system) : 1;
  const rows = await inSlices(rowsOf(attack, lines, attacks), isWanted);
  const warnings = (["onlyByCritical", "never"] as const).flatMap((kind) => {
    const names = new Set(rows?.filter(({ warning }) => warning === kind).map(({ name }) => name));
    return names.size > 0 ? [t(`Odds.${kind}`, { targets: listed([...names]) })] : [];
  });
  const shows = {
    down: lines.some(({ baseline }) => !baseline),
    burning: carries(attack.parts, "fire"),
    attacks: attacks > 1 && attacks,
  };
  return { rows, warnings, shows, span: 4 + Object.values(shows).filter(Boolean).length, tags: damageTags(attack) };
}

/** The odds against the user's targets, or the reason that the attack would be refused. Null if no longer wanted. */
export async function renderOdds(
  item: Usable,
  choose: () => AttackOptions,
  isWanted: () => boolean,
  title?: string,
): Promise<string | null> {
  let context: object;
  try {
    context = await contextOf(item, choose(), isWanted);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    context = { refusal: error.message };
  }
  const html = await renderTemplate("odds/panel", { ...context, title });
  return isWanted() ? html : null;
}
