/** What a talent or a raised modifier would do to a character's own numbers, read from unsaved copies of it. */
import { meansTaken } from "../../../src/odds/worth.ts";
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import { attacksOf } from "../../../src/rules/creature.ts";
import { entriesOf } from "../../../src/rules/tables.ts";
import { aimOfTrigger } from "../../../src/rules/triggers.ts";
import { changesOf, withChanges } from "../../compat.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { isApplied, isIcon } from "../../ledger/icons.ts";
import { changeTag, effectTags, type Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { houseRules } from "../../utils/settings.ts";
import { amount } from "../odds/numbers.ts";
import { classLabels, meansOf } from "./worth.ts";

type Character = Actor.Implementation;

/** What a choice adds to a character. Each field of `system` replaces the stored one whole. */
export interface Addition {
  items?: Item.CreateData[];
  system?: object;
  effects?: object[];
}

/** Some tags and changed numbers, under a power's name if they are a power's. */
export interface Difference {
  name?: string;
  tags: Tag[];
  lines: string[];
}

const MEDIUM = ARMOR_CLASSES.indexOf("medium");
/** Another class of armor gets a line if the change against it is this many times that against medium. */
const FAR_MORE = 1.5;

/** A character with no stacks and nothing that a card applied, and without the items that change no number. */
export function restingSource(actor: Character, items: readonly Item.Implementation[]) {
  const counts = (item: Item.Implementation) =>
    item.is("weapon")
      ? item.system.action === "attack" && !item.system.isDormant
      : item.is("armor", "ammunition") || item.effects.size > 0;
  const { stacks: _stacks, ledger: _ledger, health, ...system } = actor.toObject().system;
  return {
    name: actor.name,
    system: { ...system, health: { value: health.max, max: health.max } },
    items: items.filter(counts).map((item) => item.toObject()),
    effects: actor.effects.filter((each) => !isApplied(each) && !isIcon(each)).map((each) => each.toObject()),
  };
}
export type Source = ReturnType<typeof restingSource>;

export function copyWith(source: Source, { items = [], system = {}, effects = [] }: Addition = {}): Character {
  const data = {
    name: source.name,
    type: "character",
    system: { ...source.system, ...system },
    items: [...source.items, ...items],
    effects: [...source.effects, ...effects],
  };
  return new Actor.implementation(structuredClone(data) as Actor.CreateData);
}

export const changed = (name: string, from: string | number, to: string | number) =>
  from === to ? [] : [t("Levels.changed", { name, from, to })];

const against = (name: string, index: number) =>
  t(index === 0 ? "Levels.againstNone" : "Levels.against", { name, armor: classLabels()[index]?.toLowerCase() ?? "" });

/** The index at which two lists of means are furthest apart. */
function widestGap(before: readonly number[], after: readonly number[]): number {
  const gaps = after.map((mean, index) => Math.abs(mean - (before[index] ?? 0)));
  return gaps.indexOf(Math.max(...gaps));
}

/** The two best weapons that change, against medium armor. The best is also shown where it changes far more. */
function dealtLines(before: Character, after: Character): string[] {
  const weapons = before.items.contents.flatMap((item) => {
    const copy = after.items.get(item.id ?? "");
    const from = item.is("weapon") && meansOf(item, before);
    const to = copy && meansOf(copy, after);
    if (!from || !to) return [];
    const gapAt = (index: number) => Math.abs((to[index] ?? 0) - (from[index] ?? 0));
    const lineAt = (index: number) =>
      changed(against(item.name, index), amount(from[index] ?? 0), amount(to[index] ?? 0));
    const widest = widestGap(from, to);
    const lines = [...lineAt(MEDIUM), ...(gapAt(widest) > FAR_MORE * gapAt(MEDIUM) ? lineAt(widest) : [])];
    return lines.length > 0 ? [{ lines, mean: to[MEDIUM] ?? 0 }] : [];
  });
  const [best, second] = weapons.sort((one, other) => other.mean - one.mean);
  return [...(best?.lines ?? []), ...(second?.lines.slice(0, 1) ?? [])];
}

/** The one of the builder's three threats whose damage changes most. */
function takenLines(before: Character, after: Character): string[] {
  if (JSON.stringify(before.system.defense) === JSON.stringify(after.system.defense)) return [];
  const from = meansTaken(before.system.defense, houseRules()).map(({ mean }) => mean);
  const threats = meansTaken(after.system.defense, houseRules());
  const to = threats.map(({ mean }) => mean);
  const index = widestGap(from, to);
  const id = threats[index]?.id;
  return id ? changed(t(`Levels.Taken.${id}`), amount(from[index] ?? 0), amount(to[index] ?? 0)) : [];
}

/** Each number that differs between two copies, as "Evasion 14 → 15". */
export function linesBetween(before: Character, after: Character): string[] {
  const { derived, health } = before.system;
  return [
    ...changed(t("Creature.FIELDS.health.label"), health.max, after.system.health.max),
    ...entriesOf(derived).flatMap(([id, { total }]) =>
      changed(t(`Sheet.Derived.${id}`), total, after.system.derived[id].total),
    ),
    ...changed(t("Creature.FIELDS.attacks.label"), attacksOf(before.system), attacksOf(after.system)),
    ...dealtLines(before, after),
    ...takenLines(before, after),
  ];
}

const helpsOwner = ({ system }: Usable) =>
  system.trigger ? aimOfTrigger(system.trigger, system) === "owner" : system.onSelf;

/** What a power would do in the hands of `holder`, which is the copy that `addition` makes. */
function powerOf(power: Usable, holder: Character, source: Source, addition: Addition): Difference {
  const changes = power.effects.filter(({ type, disabled }) => type === "onHit" && !disabled).flatMap(changesOf);
  const mean = meansOf(power, holder)?.[MEDIUM];
  const dealt = mean === undefined ? [] : [`${against(power.name, MEDIUM)} ${amount(mean)}`];
  const effects = [withChanges({ name: power.name, system: {} }, changes)];
  const isOwn = changes.length > 0 && helpsOwner(power);
  const whileOn = isOwn ? linesBetween(holder, copyWith(source, { ...addition, effects })) : [];
  return {
    name: power.name,
    tags: [...power.system.tags.filter(({ text }) => text !== power.name), ...changes.map(changeTag)],
    lines: [...dealt, ...whileOn.map((line) => t("Levels.whileOn", { line }))],
  };
}

/** What a talent's items and proficiencies change, and then what each of its powers does. `before` is a plain copy. */
export function differencesOf(source: Source, before: Character, addition: Addition): Difference[] {
  const after = copyWith(source, addition);
  const gained = after.items.filter(({ id }) => !before.items.has(id ?? ""));
  const own = {
    tags: gained.flatMap((item) => (item.is("feature") ? effectTags(item) : [])),
    lines: linesBetween(before, after),
  };
  const powers = gained.flatMap((item) => (item.is("weapon") ? [powerOf(item, after, source, addition)] : []));
  return [own, ...powers].filter(({ tags, lines }) => tags.length + lines.length > 0);
}
