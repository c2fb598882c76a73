import { STATUSES } from "../../src/rules/statuses.ts";
import { changesOf } from "../compat.ts";
import { endEffect, setStacks } from "../damage/edits.ts";
import { DOWN_ICON_ID, iconId, isApplied } from "../effects/icons.ts";
import { optionsOf } from "../ledger/write.ts";
import { mayWrite } from "../migrations/runner.ts";
import { t } from "../utils/i18n.ts";
import { isCreature, isStored } from "../utils/lookup.ts";
import { announced, notify } from "../utils/notices.ts";

/** Some effects only show what the ledger holds. Creating or deleting one by hand changes the ledger instead. */
export class GameEffect<SubType extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<SubType> {
  is<Type extends ActiveEffect.SubType>(type: Type): this is ActiveEffect.OfType<Type> {
    return (this.type as string) === type;
  }

  /** A suit's effects work while it is worn, a mod's only once it is fitted, and any gear's while some is left. */
  override get isSuppressed(): boolean {
    const item = this.parent;
    if (!(item instanceof Item.implementation)) return super.isSuppressed;
    if (super.isSuppressed || this.type === "onHit" || this.type === "mod" || item.is("mod")) return true;
    if (!item.is("armor")) return !item.is("feature") && item.system.quantity === 0;
    return !item.system.worn;
  }

  /** The creature that has this effect directly, and not through an item. */
  private get creature(): Actor.Implementation | null {
    const { parent } = this;
    return parent instanceof Actor.implementation && isCreature(parent) && isStored(parent) ? parent : null;
  }

  protected override async _preCreate(
    data: ActiveEffect.CreateData,
    options: ActiveEffect.Database.PreCreateOptions,
    user: User.Implementation,
  ) {
    if (!(await mayWrite(this.creature, options)) || (await super._preCreate(data, options, user)) === false)
      return false;
    this.skipFloatingText(options);
    if (this.type === "onHit") this.updateSource({ transfer: false });
    const { creature } = this;
    const stacking = STATUSES.filter((status) => this.statuses.has(status));
    if (!creature || optionsOf(options) || stacking.length === 0) return;
    for (const status of stacking) if (!creature.system.stacks[status]) await announced(setStacks(creature, status, 1));
    const markers = [...this.statuses].filter((status) => !stacking.some((other) => other === status));
    if (markers.length === 0 && changesOf(this).length === 0) return false;
    this.updateSource({ statuses: markers });
  }

  protected override async _preUpdate(
    changed: ActiveEffect.UpdateData,
    options: ActiveEffect.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    if (!(await mayWrite(this.creature, options)) || (await super._preUpdate(changed, options, user)) === false)
      return false;
    if (changed.disabled && !optionsOf(options) && (await this.endInLedger())) return false;
  }

  protected override async _preDelete(options: ActiveEffect.Database.PreDeleteOptions, user: User.Implementation) {
    if (!(await mayWrite(this.creature, options)) || (await super._preDelete(options, user)) === false) return false;
    this.skipFloatingText(options);
    if (!optionsOf(options) && (await this.endInLedger())) return false;
  }

  /** Core floats an effect's name over the token for all to see, which would tell of an NPC's gear. */
  private skipFloatingText(options: object): void {
    if (this.parent instanceof Item.implementation) Object.assign(options, { animate: false });
  }

  /** Resolves to whether this is one of the ledger's effects, which then goes by itself. */
  private async endInLedger(): Promise<boolean> {
    const { creature, id } = this;
    if (!creature || !id) return false;
    const status = STATUSES.find((candidate) => iconId(candidate) === id && creature.system.stacks[candidate] > 0);
    if (status) await announced(setStacks(creature, status, 0));
    else if (isApplied(this)) await announced(endEffect(creature, id));
    else if (id === DOWN_ICON_ID && creature.system.down)
      notify("warn", t("Refusal.stillDown", { name: creature.name }));
    else return false;
    return true;
  }
}
