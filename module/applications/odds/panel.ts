import { baselines } from "../../../src/odds/baselines.ts";
import { oddsFor, type OddsTarget, warningOf } from "../../../src/odds/odds.ts";
import type { Attack } from "../../../src/rules/attack.ts";
import { COVERS } from "../../../src/rules/defense.ts";
import { carries } from "../../../src/rules/elements.ts";
import type { CardTarget } from "../../../src/schemas.ts";
import { type AttackOptions, gatherAttack } from "../../attack/gather.ts";
import { cardTargetsOf } from "../../attack/targets.ts";
import { targetedTokens } from "../../canvas/selection.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { damageTags } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";
import { findActor, mayObserve } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { renderTemplate } from "../../utils/system.ts";
import { inSlices } from "./live.ts";
import { amount, percent } from "./numbers.ts";

interface Line {
  name: string;
  target: OddsTarget;
  /** A baseline has no health, and so no chance to go down. */
  baseline: boolean;
  heading?: string;
}

/** Nothing of a creature that the user may not observe is read: the five baselines stand in for it. */
function linesFor(targets: readonly CardTarget[]): Line[] {
  const lines: Line[] = [];
  const unknown = new Set(targets.length > 0 ? [] : ["none"]);
  for (const { actor: uuid, name, cover, hidden } of targets) {
    const actor = findActor(uuid);
    if (actor && mayObserve(actor) && (game.user.isGM || !hidden)) {
      const { defense, health } = actor.system;
      lines.push({ name, target: { defense, cover, health: health.value }, baseline: false });
    } else unknown.add(cover);
  }
  for (const cover of COVERS.filter((one) => unknown.has(one))) {
    const heading = t(targets.length > 0 ? `Odds.Unknown.${cover}` : "Odds.noTarget");
    for (const [index, { class: armor, defense }] of baselines(houseRules()).entries()) {
      const target = { defense, cover, health: 0 };
      lines.push({ name: t(`ArmorClass.${armor}`), target, baseline: true, heading: index ? undefined : heading });
    }
  }
  return lines;
}

function* rowsOf(attack: Attack, lines: readonly Line[]) {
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
    };
  }
}

async function contextOf(item: Usable, options: AttackOptions, isWanted: () => boolean) {
  const attack = gatherAttack(item, options);
  // A blast's other victims are left out, since some may be hidden from this user.
  const lines = linesFor(cardTargetsOf(options.targets ?? targetedTokens(), options.cover));
  const rows = await inSlices(rowsOf(attack, lines), isWanted);
  const warnings = ["onlyByCritical", "never"].flatMap((kind) => {
    const names = new Set(rows?.filter(({ warning }) => warning === kind).map(({ name }) => name));
    return names.size > 0 ? [t(`Odds.${kind}`, { targets: listed([...names]) })] : [];
  });
  const shows = { down: lines.some(({ baseline }) => !baseline), burning: carries(attack.parts, "fire") };
  return { rows, warnings, shows, span: 4 + Number(shows.down) + Number(shows.burning), tags: damageTags(attack) };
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
