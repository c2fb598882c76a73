/** Format 4 only adds fields, such as those of manoeuvres, ranks and merchants, whose defaults change nothing. */
import type { Migration } from "./runner.ts";

export const FORMAT_4: Migration = { format: 4, rulesAsBefore: { mostGradeBonus: null } };
