/** What the rest of the system asks of the ledger for a creature. Each resolves when it has been written. */
import type { Rest } from "../../src/rules/health.ts";
import type { Status } from "../../src/rules/statuses.ts";
import { submit } from "./desk.ts";

type Creature = Pick<Actor.Implementation, "uuid">;

export const setHealth = ({ uuid }: Creature, to: number) => submit({ kind: "health", target: uuid, move: { to } });

/** In boxes, not Hits. */
export const moveHealth = ({ uuid }: Creature, by: number) => submit({ kind: "health", target: uuid, move: { by } });

export const setStacks = ({ uuid }: Creature, status: Status, to: number) =>
  submit({ kind: "stacks", target: uuid, status, move: { to } });

export const changeStacks = ({ uuid }: Creature, status: Status, by: number) =>
  submit({ kind: "stacks", target: uuid, status, move: { by } });

export const endEffect = ({ uuid }: Creature, effect: string) => submit({ kind: "endEffect", target: uuid, effect });

/** Ends the five statuses and timed effects. A rest also heals. */
export const clearStatuses = ({ uuid }: Creature, rest: Rest | null = null) =>
  submit({ kind: "clear", target: uuid, rest });
