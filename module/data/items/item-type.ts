/** What each type of item declares about itself, beside its fields. Sheets, trade and loot ask nothing else of it. */
import type { Stock } from "../../../src/rules/trade.ts";
import { AMMUNITION_KINDS, type Uses } from "../../../src/schema/documents.ts";
import type { Key, KeyUnder } from "../../../src/schema/language.ts";
import type { Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";

/** How a field is shown, where its schema does not say enough. */
export interface FieldLook {
  kind?: "text" | "number" | "select" | "checkbox";
  label?: string;
  value?: unknown;
  hint?: string;
  choices?: unknown;
  /** The words for choosing nothing, where that is allowed. */
  blank?: string;
  placeholder?: string;
  /** A text field offers these, and takes any other too. */
  suggestions?: string[];
}

/** A field by its path in `system`. `false` leaves out a field that does not apply to the item at present. */
export type ShownField = string | (FieldLook & { path: string }) | false;

export interface ItemType {
  /** What the item does, at a glance. */
  readonly tags: Tag[];
  /** The fields beside its name. */
  readonly headerFields: ShownField[];
  /** The sections of its sheet, each titled by `ARMOR_GRADE.Sheet.Group.<id>`. */
  readonly sections: Partial<Record<KeyUnder<"Sheet.Group">, ShownField[]>>;
  /** Whether giving a creature another of this item raises the quantity of the one that it has. */
  readonly isStackable: boolean;
  /** The item's price, rarity and quantity, for trade. Null for a feature or a power, which never changes hands. */
  readonly ware: Stock | null;
  /** Whether it is offered as loot when its carrier falls. */
  readonly isLoot: boolean;
}

export const GOODS_FIELDS = ["quantity", "price", "rarity"];

/** `unlimited` is the language key for what a blank maximum means. */
export const usesFields = ({ max, recovery }: Uses, unlimited: Key): ShownField[] => [
  { path: "uses.max", placeholder: t(unlimited), hint: "" },
  max !== null && "uses.spent",
  max !== null && "uses.recovery",
  max !== null && recovery === "round" && "uses.every",
];

/** A text field for a kind of ammunition. It suggests the system's kinds, and those of items that this user can see. */
export function ammunitionKindField(path: string, { actor }: Item.Implementation): ShownField {
  const items = [
    ...game.items,
    ...[...game.actors, ...(actor ? [actor] : [])].flatMap((each) => (each.isOwner ? each.items.contents : [])),
  ];
  const kinds = items.flatMap((item): string[] =>
    !item.visible
      ? []
      : item.is("ammunition")
        ? [item.system.kind]
        : item.is("weapon", "consumable")
          ? [item.system.ammo.kind]
          : [],
  );
  const suggestions = new Set([...AMMUNITION_KINDS, ...kinds.filter(Boolean).map((kind) => kind.toLowerCase())]);
  return { path, placeholder: t("Sheet.pickKind"), suggestions: [...suggestions].sort() };
}
