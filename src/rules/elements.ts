import type { Element } from "./damage-types.ts";
import { type Defense, type Flammability, IGNITES_ON } from "./defense.ts";
import { type Stacks, STATUS, STATUSES } from "./statuses.ts";
import type { Part } from "./weapon.ts";
import { OBJECT_STATUSES } from "./objects.ts";

/** A weapon may set a least level, and one attack may override both that and the creature's own. */
export interface Kindling {
  least: Flammability | null;
  override: Flammability | null;
}

export function ignitesOn(usual: Flammability, { least, override }: Kindling): number {
  if (override) return IGNITES_ON[override];
  return Math.min(IGNITES_ON[usual], IGNITES_ON[least ?? usual]);
}

export const carries = (parts: readonly Part[], element: Element) => parts.some((part) => part.element === element);

/** Only immunity to an element prevents its effect. */
export const takesHold = (element: Element, parts: readonly Part[], defense: Defense) =>
  carries(parts, element) && !defense.immune.includes(element);

/** The stacks that a hit adds. Each effect happens once, however many parts carry it. */
export function elementalGains(
  parts: readonly Part[],
  defense: Defense,
  hit: { wounded: boolean; ignited: boolean },
): Partial<Stacks> {
  const gains: Partial<Stacks> = {};
  if (!parts.some(({ element }) => element)) return gains;
  for (const status of STATUSES) {
    const { element, gainedBy } = STATUS[status];
    if (!takesHold(element, parts, defense) || (defense.isObject && !OBJECT_STATUSES.includes(status))) continue;
    const potency = Math.max(...parts.filter((part) => part.element === element).map((part) => part.potency));
    const count = { ignition: Number(hit.ignited), hit: 1, potency, wound: Number(hit.wounded) }[gainedBy];
    if (count > 0) gains[status] = count;
  }
  return gains;
}
