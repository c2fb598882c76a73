import { iconPath } from "../utils/system.ts";

export class GearItem<SubType extends Item.SubType = Item.SubType> extends Item<SubType> {
  static override getDefaultArtwork({ type = "gear" }: Partial<Item.CreateData> = {}) {
    return { img: iconPath(`types/${type in CONFIG.Item.dataModels ? type : "gear"}`) };
  }

  is<Type extends Item.SubType>(...types: Type[]): this is Item.OfType<Type> {
    return types.some((type: string) => type === this.type);
  }
}

/** What can attack, heal or give effects. */
export type Usable = Item.OfType<"weapon" | "consumable">;
