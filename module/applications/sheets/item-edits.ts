/** The edits of an item that touch more than one field. */
import type { PartSpec } from "../../../src/rules/weapon.ts";
import { checkParts } from "../../data/weapon.ts";
import type { Usable } from "../../documents/item.ts";
import { change, type Input, labelOf, saveField, valueOf } from "./fields.ts";
import { inField, readDice } from "../../utils/input.ts";

const BASELINE = { grade: null, evasion: null, slots: { elemental: null, utility: null } };

/** An array is saved whole. */
export function saveParts(item: Usable, field: string, edit: (parts: PartSpec[]) => PartSpec[]): Promise<unknown> {
  const parts = edit(item.system.toObject().parts);
  inField(field, () => checkParts(parts));
  return change(item, { system: { parts } });
}

export function saveItemField(item: Item.Implementation, input: Input): Promise<unknown> {
  const { name, value } = input;
  if (name === "system.class") return change(item, { system: { class: value, ...BASELINE } });
  if (name === "system.healing") readDice(value, labelOf(input));
  const [, field, index, key = ""] = name.split(".");
  if (field !== "parts" || !item.is("weapon", "consumable")) return saveField(item, input);
  return saveParts(item, labelOf(input), (parts) =>
    parts.map((part, at) => (at === Number(index) ? { ...part, [key]: valueOf(item, input) } : part)),
  );
}
