/** Works out what a triggered item does, and to whom. It needs no canvas, since the GM may be viewing another scene. */
import type { Triggered } from "../../../src/cards/kinds/trigger.ts";
import { rulingKey } from "../../../src/ledger/firings.ts";
import type { ReplayedResult } from "../../../src/ledger/replay.ts";
import type { Attack } from "../../../src/rules/attack.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { canHarm } from "../../../src/rules/objects.ts";
import { aimOfTrigger, mayFire } from "../../../src/rules/triggers.ts";
import type { CardTarget } from "../../../src/schema/values.ts";
import { type Caught, caughtBy, exposedTargets, type Launch, launchOf } from "../../attack/caught.ts";
import { gatherEffects, gatherUnrolled } from "../../attack/gather.ts";
import { updatesFor } from "../../attack/pay.ts";
import { onlyPlaces, placingOf } from "../../attack/placing.ts";
import type { Unrolled } from "../../attack/roll.ts";
import { shortageNow } from "../../attack/supplies.ts";
import { actorOf, cardTargetOf, type Target } from "../../attack/targets.ts";
import { findCard } from "../../data/card.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { combatOf, findActor, findToken, tokenOf, tokensOf } from "../../utils/lookup.ts";
import { chainBefore, type Due, linkOf } from "./due.ts";

/** A trigger that can fire now. */
export interface Ready {
  due: Due;
  item: Usable;
  launch: Launch;
  /** The change that it answers. */
  change: ReplayedResult;
  /** Whom it is used at: the attacker, or its owner, on whom any area is put. */
  at: Target | null;
}

/** The token that was hit, or else the one that takes the owner's turns. A player's card may name any token. */
function ownTokenOf({ owner, changes }: Due) {
  const hit = findToken(changes[0]?.hit?.target.token ?? null);
  if (hit?.actor === owner) return hit;
  const fighting = combatOf(owner)?.combatants.find(({ actor }) => actor === owner)?.token;
  return fighting ?? tokenOf(owner) ?? tokensOf(owner)[0] ?? null;
}

/** Who made a hit, if they are still there to be answered. A linked actor is its token on the victim's scene. */
function attackerOf({ hit, card }: ReplayedResult, { user }: Launch): Target | null {
  const source = findCard(card?.id ?? "")?.source;
  const actor = findActor((hit?.roll.by ?? source)?.actor ?? "");
  if (!actor || actor.system.isOut) return null;
  const tokens = tokensOf(actor).filter(({ parent }) => parent === user?.parent);
  return tokens.find(({ uuid }) => uuid === source?.token) ?? tokens[0] ?? actor;
}

const isInRange = (launch: Launch, target: Target) =>
  [...caughtBy(launch, [target]).caught.values()].every(({ obstacles }) => obstacles.every((each) => each === "wall"));

/** Null if it cannot fire: its cause or its item is gone, it is spent, or it has no attacker to answer. */
export function readyOf(due: Due): Ready | null {
  const { owner, when, changes } = due;
  const item = owner.items.get(due.item);
  if (!changes[0] || !item?.is("weapon", "consumable") || item.system.trigger !== when || item.system.isDormant)
    return null;
  if (shortageNow(item) || !mayFire(when, owner.system.canAct) || chainBefore(due).includes(linkOf(due))) return null;
  const aim = aimOfTrigger(when, item.system);
  const launch = { ...launchOf(item), user: ownTokenOf(due) };
  if (aim !== "attacker") {
    const at = aim === "owner" ? (launch.user ?? owner) : aim && launch.user;
    return { due, item, launch, change: changes[0], at };
  }
  for (const change of changes) {
    const at = attackerOf(change, launch);
    if (at && (when === "hitInMelee" || isInRange(launch, at))) return { due, item, launch, change, at };
  }
  return null;
}

/** An area spares its owner, and the objects that it cannot harm. Range has been settled, so nothing is in the way. */
function reachedBy({ due: { owner }, launch, at }: Ready, attack: Attack | null) {
  const { caught, aim } = caughtBy(launch, at ? [at] : []);
  const isMeant = (target: Target) => {
    const actor = actorOf(target);
    if (!actor || (launch.heals && actor.system.isDead)) return false;
    if (!launch.area) return true;
    return (
      actor !== owner && (!actor.system.isObject || (attack !== null && canHarm(attack.parts, actor.system.defense)))
    );
  };
  const meant: Caught = new Map();
  for (const [target, bearing] of caught) if (isMeant(target)) meant.set(target, { ...bearing, obstacles: [] });
  return { targets: exposedTargets(meant, false), aim };
}

/** A use that waits only for its dice. */
export interface Planned extends Ready {
  use: Omit<Triggered, "roll">;
  unrolled: Unrolled;
  targets: CardTarget[];
}

/** Throws a Refusal if the item cannot be used. */
export function planUse(ready: Ready): Planned {
  const { due, item, launch, change } = ready;
  const { ammunition } = item.system;
  const unrolled = gatherUnrolled(item);
  updatesFor({ item, ammunition });
  const effects = gatherEffects(item);
  const placing = placingOf(item, launch.user);
  const { targets, aim } = onlyPlaces(item) ? { targets: [], aim: null } : reachedBy(ready, unrolled.attack);
  const { actor, token, name, hidden } = cardTargetOf(launch.user ?? due.owner);
  return {
    ...ready,
    targets,
    unrolled,
    use: {
      id: due.id,
      when: due.when,
      title: item.name.slice(0, LIMITS.title),
      img: item.img,
      source: { actor, token: token ?? undefined, item: item.uuid, hidden, ammunition: ammunition?.name ?? null },
      owner: name,
      change: change.id,
      ruling: rulingKey(change.corrections),
      effects,
      aim,
      placing,
    },
  };
}

/** What happens on every turn, as with a gas cloud, is worth a card only for those whom it reaches. */
export const isRoutine = ({ use }: Planned) => use.when === "turnStart" && !use.placing;
