/** Why an attack is likely a slip. The bar's tile, the odds and the question at a click all say the same. */
import { timesUsed } from "../../src/rules/area.ts";
import { needsAsking, type Obstacle } from "../../src/rules/range.ts";
import { knownName } from "../canvas/names.ts";
import { canBeHit, targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../data/items/weapon.ts";
import { listed, t } from "../utils/i18n.ts";
import { confirm } from "../utils/notices.ts";
import { caughtBy, type Launch, launchOf, obstaclesTo } from "./caught.ts";
import { ammunitionFor, type AttackOptions } from "./gather.ts";
import { costOf } from "./supplies.ts";
import { actorOf, cardTargetOf, tokenFor } from "./targets.ts";
import { squadUses } from "./wielders.ts";

export interface Doubt {
  /** An obstacle; `outside` for an area that catches none of the chosen targets; `down` for a defeated creature; `wrecked`; or what the item needs and lacks. */
  cause: Exclude<Obstacle, "range"> | "outside" | "down" | "wrecked" | "uncovered" | "larger";
  /** The name of the target, as this user knows it. */
  name: string;
}

function fallenAs(actor: Actor.Implementation | null): Doubt["cause"] | null {
  if (!actor?.system.isOut) return null;
  return actor.system.isObject ? "wrecked" : "down";
}

/** Throws a Refusal for a blast with no clear line. */
export function doubtsAbout(launch: Launch, { targets = [], at }: AttackOptions): Doubt[] {
  const doubtsOf = (obstacles: readonly Obstacle[], name: string) =>
    obstacles.filter(needsAsking).map((cause) => ({ cause, name }));
  if (at) return doubtsOf(obstaclesTo(launch, at), t("Obstacle.spot"));
  const { caught } = caughtBy(launch, targets);
  const chosen = targets
    .filter((target) => canBeHit(actorOf(target)))
    .map((target) => ({
      name: knownName(cardTargetOf(target)),
      fallen: launch.heals ? null : fallenAs(actorOf(target)),
      bearing: caught.get(target) ?? caught.get(tokenFor(target) ?? target),
    }));
  if (chosen.every(({ bearing }) => !bearing))
    return chosen.map(({ name, fallen }) => ({ cause: fallen ?? "outside", name }));
  return chosen.flatMap(({ name, bearing, fallen }): Doubt[] =>
    bearing && fallen ? [{ cause: fallen, name }] : doubtsOf(bearing?.obstacles ?? [], name),
  );
}

/**
 * The doubts that a click would raise now, against this user's targets. Throws the Refusal that the click would meet, if
 * a blast has no clear line or there are too few rounds or uses for so many targets.
 */
export function doubtsAboutClick(item: Usable, options: AttackOptions): Doubt[] {
  const targets = targetedTokens().filter(({ actor }) => canBeHit(actor));
  if (targets.length === 0) return [];
  if (options.attackers) {
    const { uses } = squadUses(item, options.attackers, options, targets);
    return uses.flatMap((use) => doubtsAbout(use.launch, use.options));
  }
  const times = timesUsed(item.system.area, targets.length);
  if (times > 1) costOf(item, ammunitionFor(item, options), times);
  return doubtsAbout(launchOf(item), { targets });
}

/** A sentence for each cause, which names its targets. */
export function doubtLines(doubts: readonly Doubt[], { name }: Usable): string[] {
  return [...new Set(doubts.map(({ cause }) => cause))].map((cause) => {
    const targets = new Set(doubts.filter((doubt) => doubt.cause === cause).map((doubt) => doubt.name));
    return t(`Obstacle.${cause}.doubt`, { name, targets: listed([...targets]) });
  });
}

/** Whether to go on. If there are doubts, the user is asked to confirm. */
export async function meansToReach(doubts: readonly Doubt[], item: Usable): Promise<boolean> {
  if (doubts.length === 0) return true;
  return (await confirm(item.name, [...doubtLines(doubts, item), t("Obstacle.question")].join(" "))) === true;
}
