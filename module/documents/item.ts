import type { GivenOptions } from "../attack/gather.ts";
import { showItem, useFeature } from "../attack/show.ts";
import { asWielded, wielderOf } from "../attack/wielders.ts";
import { defend } from "../cards/defense.ts";
import { useInTurn } from "../combat/use.ts";
import { isPartlyVetoed } from "../sync/counts.ts";
import { mayWrite } from "../sync/format.ts";
import { Refusal } from "../utils/notices.ts";
import { iconPath } from "../utils/system.ts";

export class GearItem<SubType extends Item.SubType = Item.SubType> extends Item<SubType> {
  static override getDefaultArtwork({ type = "gear" }: Partial<Item.CreateData> = {}) {
    return { img: iconPath(`types/${type in CONFIG.Item.dataModels ? type : "gear"}`) };
  }

  is<Type extends Item.SubType>(...types: Type[]): this is Item.OfType<Type> {
    return types.some((type: string) => type === this.type);
  }

  /**
   * Attacks, heals or applies effects, or spends a feature's use. An Active Defense answers the hit most worth it.
   * Resolves to the card, or to null for a feature or a cancelled use.
   */
  async use(options?: GivenOptions): Promise<ChatMessage.Implementation | null> {
    if (this.is("weapon", "consumable")) return useInTurn(this, options);
    if (!this.is("feature")) throw new Refusal("hasNoUse", { name: this.name });
    const feature = asWielded(this);
    await (feature.system.defense.ability ? defend(wielderOf(feature), feature.id ?? "") : useFeature(feature));
    return null;
  }

  /** Posts a card with its description, and spends nothing. Resolves to the card. */
  async show(): Promise<ChatMessage.Implementation> {
    return showItem(this);
  }

  protected override async _preCreate(
    data: Item.CreateData,
    options: Item.Database.PreCreateOptions,
    user: User.Implementation,
  ) {
    return (await mayWrite(this.actor, options)) && super._preCreate(data, options, user);
  }

  protected override async _preUpdate(
    changed: Item.UpdateData,
    options: Item.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    return (await mayWrite(this.actor ?? this, options)) && super._preUpdate(changed, options, user);
  }

  protected static override async _preUpdateOperation(
    documents: Item.Implementation[],
    operation: Item.Database.Update,
    user: User.Implementation,
  ) {
    return !isPartlyVetoed(documents, operation) && super._preUpdateOperation(documents, operation, user);
  }

  protected override async _preDelete(options: Item.Database.PreDeleteOptions, user: User.Implementation) {
    return (await mayWrite(this.actor, options)) && super._preDelete(options, user);
  }
}
