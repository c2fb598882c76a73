import { armor } from "./armor.ts";
import { bosses } from "./bosses.ts";
import type { Sample } from "./fights.ts";
import { manoeuvres } from "./manoeuvres.ts";
import { ranks } from "./ranks.ts";
import { search } from "./search.ts";
import type { Table } from "./table.ts";
import { talents } from "./talents.ts";
import { weapons } from "./weapons.ts";

/** The tables that the command prints, by the names that it takes. */
export const GOALS = { bosses, talents, manoeuvres, armor, weapons, ranks, search } satisfies Record<
  string,
  (sample: Sample) => Table
>;
