/** How the model counts items: a stack by its quantity, and a power by the uses that it has left. */
import type { Data } from "../../../practice/shared/objects.ts";
import { POWER, PRICES } from "../model.ts";

/** Stacks of one name are counted together, whoever holds them. Each creature's power is counted by itself. */
export function kindOf(actor: string, name: string): string | undefined {
  if (name === POWER.name) return `uses of ${name} on ${actor}`;
  return name in PRICES ? name : undefined;
}

/** The count in an item's source, or in an update of it. Undefined if the update sets none. */
export function countIn(name: string, { system }: Data): number | undefined {
  if (name !== POWER.name) return system?.quantity;
  return system?.uses?.spent === undefined ? undefined : POWER.uses - system.uses.spent;
}

export interface Held {
  uuid: string;
  kind: string;
  count: number;
}

export const heldBy = (actor: string, { items }: Data): Held[] =>
  items.flatMap((item: Data) => {
    const kind = kindOf(actor, item.name);
    return kind ? [{ uuid: `${actor}.Item.${item._id}`, kind, count: countIn(item.name, item) }] : [];
  });

/** A reason why the count of a kind may differ from the model's, and the most by which it may. */
export interface Allowance {
  kind: string;
  by: number;
}
