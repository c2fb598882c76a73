/** The ranks that a user can give: the compendia's and the world's. */
import { type Rank, rankKey } from "../data/ranks.ts";
import { answered } from "../sync/connection.ts";
import { t } from "../utils/i18n.ts";
import { Refusal } from "../utils/notices.ts";
import { type Feature, Library } from "./library.ts";

/** Every NPC's sheet lists the ranks each time that it is drawn, so the compendia are loaded once. */
let library: Promise<Library> | undefined;

export function watchRankList(): void {
  for (const hook of ["createItem", "updateItem", "deleteItem"] as const)
    Hooks.on(hook, ({ pack, actor }: Item.Implementation) => {
      if (pack && !actor) library = undefined;
    });
  for (const hook of ["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"] as const)
    Hooks.on(hook, ({ pack }: ActiveEffect.Implementation) => {
      if (pack) library = undefined;
    });
}

/** By level, and then by name. A world's copy of a compendium's feature takes its place. */
export async function knownFeatures(kind: "rank" | "archetype"): Promise<Feature[]> {
  try {
    const features = (await (library ??= answered(() => Library.open()))).features(kind);
    return features.sort((one, other) => one.system.level - other.system.level);
  } catch (error) {
    library = undefined;
    throw error;
  }
}

/** The options of a rank control. A rank that a creature holds is among them, though the world no longer has it. */
export function rankOptions(ranks: readonly Rank[], held: Rank | null) {
  const isListed = ranks.some((rank) => rankKey(rank) === rankKey(held));
  return [null, ...ranks, ...(held && !isListed ? [held] : [])].map((rank) => {
    const selected = rankKey(rank) === rankKey(held);
    return { key: rankKey(rank), name: (selected ? held : rank)?.name ?? t("Rank.none"), selected };
  });
}

/** The rank that a control's value stands for. */
export async function chosenRank(key: string): Promise<Rank | null> {
  const rank = key ? (await knownFeatures("rank")).find((each) => rankKey(each) === key) : null;
  if (rank === undefined) throw new Refusal("Rank.gone");
  return rank;
}
