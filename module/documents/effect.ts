import { STATUSES } from "../../src/rules/statuses.ts";
import { changesOf } from "../compat.ts";
import { findActor } from "../utils/lookup.ts";
import { isLedgerWrite } from "../ledger/books.ts";
import { DOWN_ICON_ID, iconId, isGiven } from "../effects/icons.ts";
import { endEffect, setStacks } from "../ledger/requests.ts";
import { t } from "../utils/i18n.ts";
import { announced, notify } from "../utils/notices.ts";

/** Some effects only picture what the ledger holds. Making or removing one by hand asks the ledger instead. */
export class GameEffect<SubType extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<SubType> {
  is<Type extends ActiveEffect.SubType>(type: Type): this is ActiveEffect.OfType<Type> {
    return (this.type as string) === type;
  }

  /** A suit's effects work while it is worn, a mod's only once it is fitted, and any gear's while some is left. */
  override get isSuppressed(): boolean {
    const item = this.parent;
    if (!(item instanceof Item.implementation)) return super.isSuppressed;
    if (super.isSuppressed || this.type === "onHit" || item.is("mod")) return true;
    if (!item.is("armor")) return !item.is("feature") && item.system.quantity === 0;
    return !item.system.worn || (this.type === "mod" && !item.system.workingMods.some(({ id }) => id === this.id));
  }

  /** The creature in the world that bears this effect directly. */
  private get bearer(): Actor.Implementation | null {
    return this.parent instanceof Actor.implementation ? findActor(this.parent.uuid) : null;
  }

  protected override async _preCreate(
    data: ActiveEffect.CreateData,
    options: ActiveEffect.Database.PreCreateOptions,
    user: User.Implementation,
  ) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    this.hushOnItems(options);
    if (this.type === "onHit") this.updateSource({ transfer: false });
    const { bearer } = this;
    const stacking = STATUSES.filter((status) => this.statuses.has(status));
    if (!bearer || isLedgerWrite(options) || stacking.length === 0) return;
    for (const status of stacking) if (!bearer.system.stacks[status]) await announced(setStacks(bearer, status, 1));
    const markers = [...this.statuses].filter((status) => !stacking.some((other) => other === status));
    if (markers.length === 0 && changesOf(this).length === 0) return false;
    this.updateSource({ statuses: markers });
  }

  protected override async _preUpdate(
    changed: ActiveEffect.UpdateData,
    options: ActiveEffect.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    if ((await super._preUpdate(changed, options, user)) === false) return false;
    if (changed.disabled && !isLedgerWrite(options) && (await this.askToEnd())) return false;
  }

  protected override async _preDelete(options: ActiveEffect.Database.PreDeleteOptions, user: User.Implementation) {
    if ((await super._preDelete(options, user)) === false) return false;
    this.hushOnItems(options);
    if (!isLedgerWrite(options) && (await this.askToEnd())) return false;
  }

  /** Core floats an effect's name over the token for all to see, which would tell of an NPC's gear. */
  private hushOnItems(options: object): void {
    if (this.parent instanceof Item.implementation) Object.assign(options, { animate: false });
  }

  /** Returns whether the effect is the ledger's to remove. */
  private async askToEnd(): Promise<boolean> {
    const { bearer, id } = this;
    if (!bearer || !id) return false;
    const status = STATUSES.find((candidate) => iconId(candidate) === id && bearer.system.stacks[candidate] > 0);
    if (status) await announced(setStacks(bearer, status, 0));
    else if (isGiven(this)) await announced(endEffect(bearer, id));
    else if (id === DOWN_ICON_ID && bearer.system.down) notify("warn", t("Refusal.stillDown", { name: bearer.name }));
    else return false;
    return true;
  }
}
