import { upgradeMods } from "../migrations/format-1-mods.ts";
import { isOneOf } from "../rules/tables.ts";
import { WEAPON_KINDS } from "../rules/weapon.ts";
import { type Cell, choice, fold, isBlank, plainText } from "./cells.ts";
import { cellsOf, columnsOf } from "./columns.ts";
import { blankGear, type Gear, GEAR_TYPES, gearKey, type GearType, isOfType } from "./gear.ts";
import { Fault, type Refusal } from "./refusal.ts";
import type { Row } from "./row.ts";
import { rowsOf } from "./sheet.ts";

export const VERDICTS = ["make", "change", "same", "refuse"] as const;

export interface Change {
  column: string;
  from: Cell;
  to: Cell;
}

/** What one row would do. `Owned` is the gear that is already there. */
export type Entry<Owned> = { row: number; name: string } & (
  | { verdict: "make"; gear: Gear }
  | { verdict: "change" | "same"; gear: Gear; owned: Owned; changes: Change[] }
  | { verdict: "refuse"; refusals: Refusal[] }
);

export interface Reading<Owned> {
  entries: Entry<Owned>[];
  /** Why the whole sheet is refused; it then has no entries. */
  refusal: Refusal | null;
  /** The titles of the columns with cells that were passed over. */
  unread: string[];
}

const itemType = choice(GEAR_TYPES, { weapons: "weapon", suit: "armor", ammo: "ammunition", mods: "mod" });

/** The Item column decides; without it, the cells that only one type has, and then the gear already so named. */
function typeOf(row: Row, ownedTypes: GearType[]): GearType | undefined {
  const filled = (...titles: string[]) => titles.some((title) => !isBlank(row.text(title)));
  const stated = row.read<GearType | undefined>("Item", itemType, undefined, undefined);
  if (filled("Item")) return stated;
  if (filled("Damage", "Healing")) return "weapon";
  if (filled("Class", "Grade")) return "armor";
  if (filled("Slot")) return "mod";
  if (ownedTypes.length === 1) return ownedTypes[0];
  if (isOneOf(WEAPON_KINDS, fold(row.text("Kind")))) return "weapon";
  // These name a type of item, and no kind of ammunition.
  if (["armor", "mod", "weapon", "gear", "consumable", "feature"].includes(fold(row.text("Kind")))) return undefined;
  return filled("Kind", "Ammo") && !row.has("Damage") ? "ammunition" : undefined;
}

/** What a blank cell stands for, where that follows from the rest of the row. */
function blankFor(row: Row, type: GearType, name: string): Gear {
  const blank = blankGear(type, name);
  if (isOfType(blank, "weapon") && fold(row.text("Kind")) === "melee") blank.system.ability = "str";
  if (isOfType(blank, "weapon") && isBlank(row.text("Damage")) && !isBlank(row.text("Healing")))
    blank.system.action = "heal";
  if (isOfType(blank, "mod") && !isBlank(row.text("Element"))) blank.system.slot = "elemental";
  return blank;
}

function gearOf(row: Row, type: GearType, name: string, owned: Gear | undefined): Gear {
  const blank = blankFor(row, type, name);
  const start = owned ?? blank;
  const gear: Gear = { type, name: start.name, img: start.img, system: structuredClone(start.system), effects: [] };
  for (const columns of columnsOf(type)) columns.read(row, gear, blank);

  if (type === "armor" && !row.text("Class") && (!owned || row.has("Class"))) row.refuse("Class", "missing");
  const idle = isOfType(gear, "weapon") && gear.system.action === "attack" && gear.system.parts.length === 0;
  const losesDamage = owned ? isOfType(owned, "weapon") && owned.system.parts.length > 0 : !row.text("Item");
  if (idle && losesDamage && row.refusals.length === 0) row.refuse("Damage", "missing");
  if (isOfType(gear, "armor")) {
    // An export from world format 1 has a suit's mods among its effects.
    const { mods, others } = upgradeMods(gear.effects);
    gear.effects = others;
    gear.system.mods = owned && isOfType(owned, "armor") ? owned.system.mods : { ...gear.system.mods, ...mods };
  }
  // A picture has no blank, and an import never touches the effects or mods of gear that is already there.
  return owned ? { ...gear, img: gear.img || owned.img, effects: owned.effects } : gear;
}

function changesOf(before: Gear, after: Gear): Change[] {
  const [from, to] = [cellsOf(before), cellsOf(after)];
  return [...new Set([...from.keys(), ...to.keys()])]
    .map((column) => ({ column, from: from.get(column) ?? "", to: to.get(column) ?? "" }))
    .filter((change) => change.from !== change.to);
}

function entryOf<Owned extends Gear>(row: Row, world: Map<string, Owned[]>, seen: Map<string, number>): Entry<Owned> {
  const name = row.read("Name", plainText, "", "");
  const refused = { row: row.number, name, verdict: "refuse", refusals: row.refusals } as const;
  if (!name) row.refuse("Name", "missing");
  // The cells after an unquoted separator have all slipped, so nothing more in the row can be trusted.
  if (row.cells.slice(row.header.titles.length).some(Boolean)) row.refuse(null, "extraCells");
  if (row.refusals.length > 0) return refused;

  const type = typeOf(
    row,
    GEAR_TYPES.filter((one) => world.has(gearKey(one, name))),
  );
  if (!type) row.refuse("Item", "unknownItem");
  if (!type) return refused;

  const key = gearKey(type, name);
  const [owned, ...namesakes] = world.get(key) ?? [];
  const earlier = seen.get(key);
  if (earlier) row.refuse("Name", "nameTwice", { name, earlier });
  else seen.set(key, row.number);
  if (namesakes.length > 0) row.refuse("Name", "nameShared", { name, count: namesakes.length + 1 });

  const gear = gearOf(row, type, name, owned);
  if (row.refusals.length > 0) return refused;
  if (!owned) return { row: row.number, name, verdict: "make", gear };
  const changes = changesOf(owned, gear);
  return { row: row.number, name, verdict: changes.length > 0 ? "change" : "same", gear, owned, changes };
}

export function byKey<Owned extends Gear>(gear: readonly Owned[]): Map<string, Owned[]> {
  const groups = new Map<string, Owned[]>();
  for (const one of gear) {
    const key = gearKey(one.type, one.name);
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  return groups;
}

/** A reading in which the whole sheet is refused for this fault. */
export function refusedFor(error: unknown): Reading<never> {
  if (!(error instanceof Fault)) throw error;
  return {
    entries: [],
    refusal: { row: error.row, column: null, cause: error.cause, values: error.values },
    unread: [],
  };
}

/** What a CSV file or pasted cells would do to the gear that is already there. Nothing is changed. */
export function readGear<Owned extends Gear>(
  source: string | Uint8Array,
  owned: readonly Owned[] = [],
): Reading<Owned> {
  try {
    const rows = rowsOf(source);
    const [world, seen] = [byKey(owned), new Map<string, number>()];
    const entries = rows.map((row) => entryOf(row, world, seen));
    const unread = rows.flatMap((row) => (row.refusals.length > 0 ? [] : row.unread()));
    return { entries, refusal: null, unread: [...new Set(unread)] };
  } catch (error) {
    return refusedFor(error);
  }
}
