import { isBarredToObjects } from "../../src/rules/objects.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import { appliedEffectOf } from "../attack/gather.ts";
import { adoptForEffects, alwaysShown, changesOf, hasDuration } from "../compat.ts";
import { isRank, rankOf } from "../data/ranks.ts";
import { endEffects, gainEffect, setStacks, soak } from "../ledger/edits.ts";
import { DOWN_ICON_ID, iconId, isApplied, isIcon } from "../ledger/icons.ts";
import { optionsOf } from "../ledger/write.ts";
import { mayWrite } from "../sync/format.ts";
import { t } from "../utils/i18n.ts";
import { hasLedger, isStored, nameOf } from "../utils/lookup.ts";
import { announced, notify } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

/** Status icons and effects applied by cards mirror the ledger. Creating or deleting one changes the ledger instead. */
export class GameEffect<SubType extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<SubType> {
  is<Type extends ActiveEffect.SubType>(type: Type): this is ActiveEffect.OfType<Type> {
    return (this.type as string) === type;
  }

  /**
   * A suit's effects work while it is worn, a mod's only once it is fitted, and any gear's while some is left. Only one
   * rank's work.
   */
  override get isSuppressed(): boolean {
    const item = this.parent;
    if (!(item instanceof Item.implementation)) return super.isSuppressed;
    if (super.isSuppressed || this.type === "onHit" || this.type === "mod" || item.is("mod")) return true;
    if (item.actor && isRank(item)) return rankOf(item.actor)?.id !== item.id;
    if (!item.is("armor")) return !item.is("feature") && item.system.quantity === 0;
    return !item.system.worn;
  }

  /** The creature that has this effect directly, and not through an item. */
  private get creature(): Actor.Implementation | null {
    const { parent } = this;
    return parent instanceof Actor.implementation && hasLedger(parent) && isStored(parent) ? parent : null;
  }

  /** The system's sheet has no place for a duration or for a module's flags, so such an effect gets core's. */
  protected override _getSheetClass() {
    const { flags } = this.toObject();
    const isFromModule = Object.keys(flags).some((scope) => scope !== "core" && scope !== SYSTEM_ID);
    const isTimed = hasDuration(this);
    const isForeign = this.type === "base" && (isFromModule || isTimed) && !Reflect.get(flags.core ?? {}, "sheetClass");
    const sheets = Object.values(CONFIG.ActiveEffect.sheetClasses.base ?? {});
    return (isForeign && sheets.findLast(({ id }) => !id.startsWith(`${SYSTEM_ID}.`))?.cls) || super._getSheetClass();
  }

  /** Migrates the creature if need be, and works round a v13 bug with tokens' items. Resolves to false to cancel. */
  private async beforeWrite(options: object): Promise<boolean> {
    if (!(await mayWrite(this.creature, options))) return false;
    if (this.parent instanceof Item.implementation) await adoptForEffects(this.parent);
    return true;
  }

  protected override async _preCreate(
    data: ActiveEffect.CreateData,
    options: ActiveEffect.Database.PreCreateOptions,
    user: User.Implementation,
  ) {
    if (!(await this.beforeWrite(options)) || (await super._preCreate(data, options, user)) === false) return false;
    this.skipFloatingText(options);
    if (this.type === "onHit") this.updateSource({ transfer: false });
    const { creature } = this;
    if (this.statuses.size > 0 && !("showIcon" in data)) this.updateSource(alwaysShown());
    if (!creature || optionsOf(options) || this.disabled) return;
    const others = await this.recordInstead([...this.statuses]);
    if (this.is("onHit")) await announced(gainEffect(creature, appliedEffectOf(this)));
    if (this.type === "onHit" || (this.statuses.size > 0 && others.length + changesOf(this).length === 0)) return false;
    if (others.length < this.statuses.size) this.updateSource({ statuses: others });
  }

  protected override async _preUpdate(
    changed: ActiveEffect.UpdateData,
    options: ActiveEffect.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    if (!(await this.beforeWrite(options)) || (await super._preUpdate(changed, options, user)) === false) return false;
    if (optionsOf(options)) return;
    if (changed.disabled && (await this.endInLedger())) return false;
    const statuses = Array.isArray(changed.statuses) ? changed.statuses : [...this.statuses];
    if (this.statuses.size === 0 && statuses.length > 0 && !("showIcon" in changed))
      Object.assign(changed, alwaysShown());
    if (!this.creature || isIcon(this) || (changed.disabled ?? this.disabled)) return;
    const others = await this.recordInstead(statuses);
    if (others.length < statuses.length) changed.statuses = others;
  }

  protected override async _preDelete(options: ActiveEffect.Database.PreDeleteOptions, user: User.Implementation) {
    if (!(await this.beforeWrite(options)) || (await super._preDelete(options, user)) === false) return false;
    this.skipFloatingText(options);
    if (!optionsOf(options) && (await this.endInLedger())) return false;
  }

  /** Puts in the ledger each of these statuses that belongs there, and resolves to the others that its creature can have. */
  private async recordInstead(given: readonly string[]): Promise<string[]> {
    const { creature } = this;
    const statuses = given.filter((status) => !creature?.system.isObject || !isBarredToObjects(status));
    if (creature && statuses.length < given.length && this.type !== "onHit")
      notify("warn", t("Refusal.Object.status", { name: nameOf(creature) }));
    const lacking = STATUSES.filter((status) => statuses.includes(status) && !creature?.system.stacks[status]);
    if (creature) for (const status of lacking) await announced(setStacks(creature, status, 1));
    const soaks = this.type !== "onHit" && statuses.includes("soaked");
    if (creature && soaks) await announced(soak(creature));
    return statuses.filter((status) => !isOneOf(STATUSES, status) && !(soaks && status === "soaked"));
  }

  /** Core floats an effect's name over the token for all to see, which would tell of an NPC's gear. */
  private skipFloatingText(options: object): void {
    if (this.parent instanceof Item.implementation) Object.assign(options, { animate: false });
  }

  /**
   * Ends in the ledger what this effect mirrors. Resolves to true if it mirrors anything; the caller then cancels its
   * own write, since the effect is deleted to match the ledger.
   */
  private async endInLedger(): Promise<boolean> {
    const { creature, id } = this;
    if (!creature || !id) return false;
    const status = STATUSES.find((candidate) => iconId(candidate) === id && creature.system.stacks[candidate] > 0);
    if (status) await announced(setStacks(creature, status, 0));
    else if (isApplied(this)) await announced(endEffects(creature, [id]));
    else if (id === DOWN_ICON_ID && creature.system.down)
      notify("warn", t("Refusal.stillDown", { name: creature.name }));
    else return false;
    return true;
  }
}
