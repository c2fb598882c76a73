/** Restates a row's cells as the columns expect them, where a GM has put them more loosely. */
import { LIMITS } from "../rules/limits.ts";
import { sum } from "../rules/tables.ts";
import type { WeaponKind } from "../rules/weapon.ts";
import { feet, fold } from "./cells.ts";
import { Row } from "./row.ts";
import { classIn, isDamageType, isRank, kindIn } from "./words.ts";

/** `1d8 slashing`, `2d6 + 1 (fire)` or `1d8 slashing + 1d6 Acid 2` becomes a Damage and a Type for each part. */
export function splitDamage(row: Row): void {
  const text = row.brief("Damage");
  const part =
    /\s*((?:[\d\s+\-−–]|d(?=\s*\d)|@[a-z.]+\b)*(?:\d|@[a-z.]+\b(?!\.)))[\s([]*(acid[\s(]*\d+(?!\d*d)|(?!d\s*\d)\p{L}+)(?: damage)?[\s)\].]*(?:\+|,|plus|and|$)/giuy;
  const parts = [...text.matchAll(part)];
  if (parts.length === 0 || sum(parts.map(([matched]) => matched.length)) < text.length) return;
  for (const [index, [, dice = "", type = ""]] of parts.entries()) {
    const [damageTitle, typeTitle] = index ? [`Damage ${index + 1}`, `Type ${index + 1}`] : ["Damage", "Type"];
    const stated = row.brief(typeTitle);
    const isTwice = (index > 0 && row.brief(damageTitle)) || (isDamageType(stated) && fold(stated) !== fold(type));
    if (isTwice) row.refuse("Damage", "twoTypes", { text });
    row.restate(damageTitle, dice, "Damage");
    if (isDamageType(stated) || !stated) row.restate(typeTitle, type, "Damage");
  }
}

/** The furthest that a melee weapon reaches, in feet. */
const REACH = 10;

/** What the rest of a new weapon's row says of its kind. */
function impliedKind(row: Row): { kind: WeaponKind; from: string } | undefined {
  if (row.brief("Ammo")) return { kind: "ranged", from: "Ammo" };
  const range = row.read("Range", feet(LIMITS.count), 0, 0);
  return range > 0 ? { kind: range > REACH ? "ranged" : "melee", from: "Range" } : undefined;
}

/** Gives a weapon's row its Kind, from wherever that is said. `answer` is the GM's, for a new one that does not say. */
export function settleKind(row: Row, isNew: boolean, answer?: WeaponKind): void {
  const stated = row.brief("Kind");
  const inRange = kindIn(row.brief("Range"));
  if (inRange) row.restate("Range", "");
  const title = row.header.columns[row.header.places.get("Name") ?? -1]?.title ?? "";
  const kind = kindIn(stated) ?? inRange ?? kindIn(row.heading) ?? kindIn(title);
  if (kind) return row.restate("Kind", kind);
  // A word that is no kind and no rank may be a slip, which the column then refuses.
  const isTitledKind = () => row.header.columns[row.header.places.get("Kind")!]?.title.toLowerCase() === "kind";
  const mayBeSlip = stated && !isRank(stated) && isTitledKind();
  if (mayBeSlip && !answer) return;
  row.restate("Kind", "");
  if (!isNew || !row.brief("Damage")) return;
  const implied = impliedKind(row);
  if (implied) row.note(implied.from, "impliedKind", { kind: implied.kind });
  if (implied ?? answer) row.restate("Kind", implied?.kind ?? answer!);
  else row.refuse("Kind", "unknownKind");
}

/** A suit with no Class of its own takes that of its heading. */
export function settleClass(row: Row): void {
  const armorClass = classIn(row.heading);
  if (armorClass && !row.brief("Class")) row.restate("Class", armorClass);
}
