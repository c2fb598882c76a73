import { settleHealth } from "../../src/rules/health.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import { isLedgerWrite } from "../ledger/books.ts";
import { iconId } from "../effects/icons.ts";
import { changeStacks, moveHealth, setHealth, setStacks } from "../ledger/requests.ts";
import { announced } from "../utils/notices.ts";
import { iconPath } from "../utils/system.ts";

export class CreatureActor<SubType extends Actor.SubType = Actor.SubType> extends Actor<SubType> {
  static override getDefaultArtwork({ type }: Partial<Actor.CreateData> = {}) {
    const img = iconPath(`types/${type === "character" ? type : "npc"}`);
    return { img, texture: { src: img } };
  }

  /** `@abilities.dex`, `@proficiency`, `@evasion`, `@grade`, `@speed` and the other stored fields. */
  override getRollData(): Record<string, unknown> {
    const stored = { ...super.getRollData() };
    // v14 asks for this while it applies effects, before the figures have been worked out.
    if (!Object.hasOwn(stored, "derived")) return stored;
    const { evasion, grade, speed } = this.system.derived;
    const { toughness } = this.system.defense;
    return { ...stored, evasion: evasion.total, grade: grade.total, speed: speed.total, toughness };
  }

  /** The five statuses are stacks first; their icons follow. */
  override async toggleStatusEffect(statusId: string, options: Actor.ToggleStatusEffectOptions = {}) {
    if (!isOneOf(STATUSES, statusId)) return super.toggleStatusEffect(statusId, options);
    const had = this.system.stacks[statusId] > 0;
    const active = options.active ?? !had;
    if (active === had) return active || undefined;
    await announced(setStacks(this, statusId, Number(active)));
    return active && (this.effects.get(iconId(statusId)) ?? true);
  }

  /** The token's bar goes through the ledger, so that "-3" and a hit at the same moment both count. */
  override async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true) {
    const status = STATUSES.find((id) => attribute === `stacks.${id}`);
    if (status) await announced((isDelta ? changeStacks : setStacks)(this, status, Math.round(value)));
    else if (attribute === "health") await announced((isDelta ? moveHealth : setHealth)(this, Math.round(value)));
    else return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    return this;
  }

  protected override async _preCreate(
    data: Actor.CreateData,
    options: Actor.Database.PreCreateOptions,
    user: User.Implementation,
  ) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const character = this.type === "character";
    const usual = {
      actorLink: character,
      disposition: character ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : CONST.TOKEN_DISPOSITIONS.HOSTILE,
      displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
    };
    const unstated = Object.entries(usual).filter(([key]) => !(key in (data.prototypeToken ?? {})));
    this.updateSource({ prototypeToken: Object.fromEntries(unstated) });
  }

  /** Keeps an edit within the row of boxes. An unhurt creature stays unhurt when its maximum changes. */
  protected override async _preUpdate(
    changed: Actor.UpdateData,
    options: Actor.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    if ((await super._preUpdate(changed, options, user)) === false) return false;
    if (isLedgerWrite(options)) return;
    // Imported data brings an old ledger, which would pass for a stale write. Its health counts as an edit instead.
    if (foundry.utils.getProperty(changed, "system.ledger")) {
      foundry.utils.setProperty(changed, "system.ledger", this.system.toObject().ledger);
    }
    const edit: unknown = foundry.utils.getProperty(changed, "system.health");
    if (!edit || typeof edit !== "object") return;
    const before = this.system._source.health;
    const after = { ...before, ...edit };
    if (before.value === before.max && !("value" in edit)) after.value = after.max;
    // Untouched figures stay out of the update, so that it cannot carry old ones over a hit.
    const settled = Object.entries(settleHealth(after));
    Object.assign(
      edit,
      Object.fromEntries(settled.filter(([key, value]) => key in edit || value !== Reflect.get(before, key))),
    );
  }
}
