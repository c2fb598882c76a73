import { holdsFor, MeasuredSchema } from "../../../src/forecast/measured.ts";
import { read } from "../../../src/schema/values.ts";
import { t } from "../../utils/i18n.ts";
import { fighterMaker } from "../forecast/fighters.ts";
import { storedSuits } from "./suits.ts";

/** Whom a creature suits, as a sentence. Null if it was never measured, or has been changed since. */
export async function figureOf(actor: Actor.Implementation): Promise<string | null> {
  const measured = read(MeasuredSchema, storedSuits(actor));
  if (!measured || !holdsFor(measured, await fighterMaker()({ actor }), actor.system.boss)) return null;
  const { kind, count, from, to } = measured;
  const words = { count, fewer: count - 1, from, to };
  if (kind === "crowd" || kind === "crowdBetween") return t(`Suits.${kind}`, words);
  return t(`Suits.${count === 1 ? "Boss" : "Group"}.${kind === "fair" && from < to ? "fairRange" : kind}`, words);
}
