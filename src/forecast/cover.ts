/** A side that is in cover. With no map, all of it stays there for the whole fight. */
import type { Area } from "../rules/area.ts";
import type { Exposure } from "../rules/conditions.ts";
import { keysOf, merged } from "../rules/tables.ts";
import type { Reach } from "../rules/weapon.ts";
import type { CardTarget } from "../schema/values.ts";

export const COVER_GRADE = { none: null, crate: 3, sandbags: 4, wreck: 5 } as const;
export type CoverKind = keyof typeof COVER_GRADE;
export const COVER_KINDS = keysOf(COVER_GRADE);

export type SidesCover = Record<"party" | "foes", CoverKind>;
export const IN_THE_OPEN: SidesCover = { party: "none", foes: "none" };

/** What an attack meets at its target, besides the target's own defense. */
export type Position = Exposure & Pick<CardTarget, "behind">;

/** Melee has no cover. Cover counts from a blast's centre, which is assumed to land on the target's side of it. */
export const meetsCover = (reach: Reach, area: Area | null) => reach === "ranged" && area?.shape !== "blast";

/** Behind cover of this grade, if any. A creature that is marked with better than half cover keeps that. */
export function positionBehind(grade: number | null, exposure: Exposure): Position {
  if (grade === null) return exposure;
  const cover = exposure.cover === "none" ? "half" : exposure.cover;
  return merged(exposure, { cover, behind: { name: "", grade, token: null } });
}
