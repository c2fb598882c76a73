/** A weapon or a power with a trigger is used by itself, at no action and with no attack roll. */
import { type Area, areaOf, type AreaShape } from "./area.ts";
import { connects, type Resolution } from "./attack.ts";
import { isStoppedWhole } from "./damage.ts";
import { type Health, isDown } from "./health.ts";
import { keysOf } from "./tables.ts";
import type { Reach } from "./weapon.ts";

/** What each is used at: the attacker, or its own area, which is a blast on its owner. */
export const TRIGGER = {
  hitInMelee: { at: "attacker" },
  stopped: { at: "attacker" },
  turnStart: { at: "area" },
  halfHealth: { at: "area" },
  down: { at: "area" },
} as const;
export type Trigger = keyof typeof TRIGGER;
export const TRIGGERS = keysOf(TRIGGER);

/** The triggers that a hit with an attack roll sets off in its target. Dice that cover stops are not the armor's. */
export function triggersOfHit({ outcome, steps }: Resolution, reach: Reach | undefined): Trigger[] {
  if (!connects(outcome) || !steps) return [];
  const isArmorsWork = isStoppedWhole(steps) && steps.parts.every(({ reason }) => reason !== "cover");
  return [...(reach === "melee" ? (["hitInMelee"] as const) : []), ...(isArmorsWork ? (["stopped"] as const) : [])];
}

type Boxes = Pick<Health, "value" | "max">;

/** The triggers that damage sets off. Whoever asks sees to it that `halfHealth` fires only once in a combat. */
export function triggersOfDamage(before: Boxes, after: Boxes): Trigger[] {
  if (after.value >= before.value) return [];
  if (isDown(after)) return ["down"];
  return after.value * 2 <= after.max ? ["halfHealth"] : [];
}

/** Only going down works for an owner that is down or cannot act. */
export const mayFire = (trigger: Trigger, canAct: boolean) => canAct || trigger === "down";

/** As much of an item as decides whom its trigger reaches. */
interface Aimed {
  action: "attack" | "heal" | "effect";
  check: { name: string; helps: boolean };
  area: Area | null;
}

/** An item's area as its trigger uses it: a blast, whatever its shape, or none for what answers an attacker. */
const triggeredArea = (trigger: Trigger, area: Area | null): Area | null =>
  area && TRIGGER[trigger].at === "area" ? { shape: "blast", size: area.size } : null;

/** The area with which an item is used, by choice or by its trigger. */
export const usedArea = (item: Partial<Record<AreaShape, number>> & { trigger?: Trigger | "" }): Area | null =>
  item.trigger ? triggeredArea(item.trigger, areaOf(item)) : areaOf(item);

/**
 * Whom a triggered item is used at. What helps and has no area goes to its owner. Effects count as help if the item says
 * so, or if they ask for no check and have nobody else to go to.
 */
export function aimOfTrigger(trigger: Trigger, { action, check, area }: Aimed): "attacker" | "area" | "owner" | null {
  if (triggeredArea(trigger, area)) return "area";
  const answers = TRIGGER[trigger].at === "attacker";
  const helps = action === "heal" || (action === "effect" && (check.helps || (!answers && !check.name)));
  return helps ? "owner" : answers ? "attacker" : null;
}
