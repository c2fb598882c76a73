/** How the catalogue compares gear with what a creature has. */
import { fires } from "../../../src/rules/supplies.ts";
import { signed } from "../../../src/schema/language.ts";
import { triedOn } from "../../inventory/try-on.ts";
import { t } from "../../utils/i18n.ts";
import { amount } from "../odds/numbers.ts";
import { classLabels, meansOf } from "./worth.ts";

/** Means that differ by less than this are shown as alike. */
const SLIGHT = 0.05;

/** The most that a creature's weapons with unlimited uses deal against each armor class. */
export function bestMeansOf(actor: Actor.Implementation): number[] {
  const own = actor.items.contents.flatMap((item) =>
    item.is("weapon") && item.system.uses.max === null ? [meansOf(item, actor) ?? []] : [],
  );
  return classLabels().map((_, index) => Math.max(0, ...own.map((means) => means[index] ?? 0)));
}

/**
 * Compares a weapon with the creature's best against each armor class, and a suit with the worn suit. For ammunition,
 * names a weapon that fires it.
 */
export function comparisonOf(
  item: Item.Implementation,
  actor: Actor.Implementation,
  best: readonly number[],
  isSelling: boolean,
) {
  if (item.is("armor")) {
    if (item.system.worn) return {};
    const own = actor.system.defense;
    const other = triedOn(item, actor).system.defense;
    return {
      note: t("Catalogue.suit", {
        grade: signed(other.grade - own.grade),
        evasion: signed(other.evasion - own.evasion),
      }),
    };
  }
  const gun = item.is("ammunition") && actor.items.find((each) => each.is("weapon") && fires(each.system, item.system));
  const means = meansOf(item, actor)?.map((mean, index) => {
    const isBetter = !isSelling && mean > (best[index] ?? 0) + SLIGHT;
    return {
      mean: amount(mean),
      isBetter,
      label: t(isBetter ? "Catalogue.better" : "Catalogue.noBetter", {
        class: classLabels()[index] ?? "",
        best: amount(best[index] ?? 0),
      }),
    };
  });
  return { means, note: gun && t("Catalogue.fits", { name: gun.name }) };
}
