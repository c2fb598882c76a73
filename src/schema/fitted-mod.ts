import * as v from "valibot";
import { SLOTS } from "../rules/armor.ts";
import { ELEMENTS } from "../rules/damage-types.ts";
import { RARITIES } from "../rules/trade.ts";
import type { FittedMod, ModData } from "./documents.ts";
import type { EffectChange } from "./effect-changes.ts";
import { hash } from "./hash.ts";
import { Count, EffectChangeSchema } from "./values.ts";

/** For reading fitted mods from a spreadsheet. */
export const FittedModSchema: v.GenericSchema<unknown, FittedMod> = v.object({
  name: v.pipe(v.string(), v.nonEmpty()),
  img: v.string(),
  description: v.string(),
  price: v.pipe(v.number(), v.minValue(0)),
  rarity: v.picklist(RARITIES),
  slot: v.picklist(SLOTS),
  element: v.picklist(["", ...ELEMENTS]),
  grants: v.optional(v.array(v.string()), []),
  order: Count,
  disabled: v.boolean(),
  effects: v.array(
    v.object({
      name: v.string(),
      img: v.string(),
      description: v.string(),
      disabled: v.boolean(),
      changes: v.array(EffectChangeSchema),
    }),
  ),
});

type ModEffect = FittedMod["effects"][number];

export interface LooseMod {
  name: string;
  img?: string | null;
  system: Omit<ModData, "quantity" | "grants"> & Partial<Pick<ModData, "grants">>;
  effects: readonly (Pick<ModEffect, "name" | "changes"> & {
    img?: string | null;
    description?: string;
    disabled?: boolean;
  })[];
}

/** One mod item, as the plain data that a suit holds. */
export function fittedMod({ name, img, system, effects }: LooseMod, order: number): FittedMod {
  const { description, price, rarity, slot, element, grants = [] } = system;
  return {
    name,
    img: img ?? "",
    description,
    price,
    rarity,
    slot,
    element,
    grants,
    order,
    disabled: false,
    effects: effects.map((effect) => ({
      name: effect.name,
      img: effect.img ?? "",
      description: effect.description ?? "",
      disabled: effect.disabled ?? false,
      changes: effect.changes,
    })),
  };
}

/** The id of a creature's copy of a power that a mod grants. It is fixed, so two tabs cannot make two copies. */
export const modPowerId = (uuid: string) => hash(["mod power", uuid]);

/** The changes of those of its effects that are switched on. */
export const changesOfMod = ({ effects }: { effects: LooseMod["effects"] }): EffectChange[] =>
  effects.flatMap(({ disabled, changes }) => (disabled ? [] : changes));
