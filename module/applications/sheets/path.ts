/** An archetype's path of talents and the gear that it finds, as its sheet shows and edits them. */
import { TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { levelsUpTo, TALENT_LEVELS } from "../../../src/rules/levels.ts";
import type { Feature } from "../../characters/library.ts";
import { t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { change } from "./fields.ts";
import { rowOf } from "./grants.ts";

/** Where on the sheet something is dropped or removed: a list, and a level in it. */
export interface Place {
  list: string | undefined;
  level: number;
}

export const placeOf = (element: Element): Place => ({
  list: element.closest<HTMLElement>("[data-list]")?.dataset.list,
  level: Number(element.closest<HTMLElement>("[data-level]")?.dataset.level),
});

export async function pathView({ system: { kind, suggested } }: Feature) {
  if (kind !== "archetype") return [];
  const listOf = async (
    list: "talents" | "finds",
    levels: number[],
    at: (level: number) => Parameters<typeof rowOf>[],
  ) => ({
    list,
    title: t(`Builder.Path.${list}`),
    hint: t(`Builder.Path.${list}Hint`),
    levels: await Promise.all(
      levels.map(async (level) => ({ level, rows: await Promise.all(at(level).map((line) => rowOf(...line))) })),
    ),
  });
  return Promise.all([
    listOf("talents", TALENT_LEVELS, (level) => {
      const uuid = suggested.talents[TALENT_LEVELS.indexOf(level)];
      return uuid ? [[uuid]] : [];
    }),
    listOf("finds", levelsUpTo(TOP_LEVEL), (level) =>
      suggested.finds.filter((find) => find.level === level).map(({ uuid, quantity }) => [uuid, quantity]),
    ),
  ]);
}

/** A level with no talent has a blank, so that the later ones keep their places. A talent is on the path once. */
function setTalent(archetype: Feature, level: number, uuid: string): Promise<unknown> {
  const others = archetype.system.suggested.talents.map((each) => (each === uuid ? "" : each));
  const talents = TALENT_LEVELS.map((each, index) => (each === level ? uuid : (others[index] ?? "")));
  return change(archetype, { system: { suggested: { talents } } });
}

/** Adds to what is found at a level. With null it is found there no more. */
function addFind(archetype: Feature, level: number, uuid: string, more: number | null): Promise<unknown> {
  const before = archetype.system.toObject().suggested.finds;
  const had = before.find((each) => each.level === level && each.uuid === uuid);
  const added = more === null ? [] : [{ uuid, level, quantity: (had?.quantity ?? 0) + more }];
  return change(archetype, { system: { suggested: { finds: [...before.filter((each) => each !== had), ...added] } } });
}

export function addToPath(archetype: Feature, item: Item.Implementation, { list, level }: Place): Promise<unknown> {
  const { name, uuid } = item;
  const { ware } = item.system;
  if (item.actor) throw new Refusal("notGranted", { name });
  if (!level) throw new Refusal("dropOnLevel", { name });
  if (list === "finds" && ware) return addFind(archetype, level, uuid, Math.max(1, ware.quantity));
  if (list === "finds" || !item.is("feature") || item.system.kind !== "talent")
    throw new Refusal("notOnPath", { name });
  if (item.system.level > level) throw new Refusal("talentTooEarly", { name, level: item.system.level });
  return setTalent(archetype, level, uuid);
}

export const removeFromPath = (archetype: Feature, uuid: string, { list, level }: Place) =>
  list === "finds" ? addFind(archetype, level, uuid, null) : setTalent(archetype, level, "");
