import type { Hazard } from "../../src/cards/link.ts";
import { type Rest, RESTS } from "../../src/rules/health.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { isOneOf, keysOf, tableOf } from "../../src/rules/tables.ts";
import { changesOfMod } from "../../src/schema/fitted-mod.ts";
import { dealDamage } from "../cards/hazard.ts";
import { rest } from "../cards/rest.ts";
import { isSkipping } from "../characters/built.ts";
import { Library } from "../characters/library.ts";
import { completeManoeuvres, lackedManoeuvres } from "../characters/manoeuvres.ts";
import { type Missed, missedBy } from "../characters/missed.ts";
import { passRound } from "../combat/round-end.ts";
import { passTurn } from "../combat/turns.ts";
import { applyToSystem, editCopy } from "../compat.ts";
import { recordDirectWrite, trackUpdate } from "../ledger/direct-writes.ts";
import { changeStacks, endEffects, moveHealth, setHealth, setStacks } from "../ledger/edits.ts";
import { iconId } from "../ledger/icons.ts";
import { expectChange, ledgerOf } from "../ledger/read.ts";
import { mayWrite } from "../sync/format.ts";
import { listed } from "../utils/i18n.ts";
import { hasLedger, isCreature } from "../utils/lookup.ts";
import { announced, Refusal } from "../utils/notices.ts";
import { iconPath, SYSTEM_ID } from "../utils/system.ts";
import { objectTokenDefaults } from "./object-tokens.ts";

export class CreatureActor<SubType extends Actor.SubType = Actor.SubType> extends Actor<SubType> {
  static override getDefaultArtwork({ type }: Partial<Actor.CreateData> = {}) {
    const img = iconPath(`types/${type === "character" || type === "object" ? type : "npc"}`);
    return { img, texture: { src: img } };
  }

  /** `@abilities.dex`, `@proficiency`, `@evasion`, `@grade`, `@speed` and the other stored fields. */
  override getRollData(): Record<string, unknown> {
    const stored = { ...super.getRollData() };
    // v14 asks for this while it applies effects, before anything has been derived.
    if (!Object.hasOwn(stored, "derived")) return stored;
    const { derived } = this.system;
    return { ...stored, ...tableOf(keysOf(derived), (name) => derived[name].total) };
  }

  override prepareData(): void {
    expectChange(this);
    super.prepareData();
  }

  /** The worn suit's mods are plain data, which core does not apply. v14 calls this once for each phase. */
  override applyActiveEffects(...given: [phase?: string]): void {
    const mods = isCreature(this) && (given[0] ?? "initial") === "initial" ? this.system.armor?.system.activeMods : [];
    for (const change of mods?.flatMap(changesOfMod) ?? []) applyToSystem(this, change);
    super.applyActiveEffects(...(given as []));
  }

  /** What a character's levels still owe it. */
  get missedGains(): Missed[] {
    return missedBy(this);
  }

  /** Deals damage with no attacker, through armor and a card. Resolves to the card. */
  applyDamage(hazard: Hazard): Promise<ChatMessage.Implementation> {
    return dealDamage([this], hazard);
  }

  /** Heals, ends statuses and brings back uses. Resolves once that is stored. */
  async rest(length: Rest = "short"): Promise<void> {
    if (!isOneOf(RESTS, length)) throw new Refusal("invalid", { field: "length", cause: listed(RESTS) });
    await rest([this], length);
  }

  /**
   * A stacking status, such as Burning, is toggled in the ledger. Its Active Effect is then made or deleted to match.
   */
  override async toggleStatusEffect(statusId: string, options: Actor.ToggleStatusEffectOptions = {}) {
    if (!isOneOf(STATUSES, statusId)) return this.toggleCondition(statusId, options);
    const had = this.system.stacks[statusId] > 0;
    const active = options.active ?? !had;
    if (active === had) return active || undefined;
    await announced(setStacks(this, statusId, Number(active)));
    return active && (this.effects.get(iconId(statusId)) ?? true);
  }

  /** Core finds a condition only by its fixed id, and so misses one that an applied effect gives. */
  private async toggleCondition(id: string, options: Actor.ToggleStatusEffectOptions) {
    const givers = () =>
      (hasLedger(this) ? ledgerOf(this).state.effects : []).filter(({ statuses }) => statuses.includes(id));
    if (givers().length === 0) {
      const toggled = await super.toggleStatusEffect(id, options);
      return this.effects.get(givers()[0]?.id ?? "") ?? toggled;
    }
    if (options.active) return true;
    await announced(
      endEffects(
        this,
        givers().map((effect) => effect.id),
      ),
    );
    await super.toggleStatusEffect(id, { active: false });
    return false;
  }

  /** Passes one whole turn outside combat: ticks, lost stacks and timers. Only a GM can. */
  passTurn(): Promise<void> {
    return this.system.isObject ? passRound(this) : passTurn(this);
  }

  /** Edits of a token's bar become ledger entries, so that "-3" and a hit at the same moment both count. */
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
      ...(character && { displayName: CONST.TOKEN_DISPLAY_MODES.HOVER }),
      displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
      sight: { enabled: character },
      ...(this.type === "object" && objectTokenDefaults()),
    };
    const unstated = Object.entries(usual).filter(([key]) => !(key in (data.prototypeToken ?? {})));
    this.updateSource({ prototypeToken: Object.fromEntries(unstated) });
    // A copy or an import lists its items, and keeps just those.
    if (!character || data.items) return;
    try {
      this.updateSource({ items: lackedManoeuvres(this, await Library.open()) });
    } catch (error) {
      // The builder gives them later, and so does passing it over.
      console.warn(`${SYSTEM_ID} | ${this.name} is made without the manoeuvres, which could not be loaded.`, error);
    }
  }

  override update(changes?: Actor.UpdateData, operation?: Actor.Database.UpdateOperation): Promise<this | undefined> {
    return trackUpdate((tracking) => super.update(changes, { ...operation, ...tracking }));
  }

  protected override async _preUpdate(
    changed: Actor.UpdateData,
    options: Actor.Database.PreUpdateOptions,
    user: User.Implementation,
  ) {
    if (!(await mayWrite(this, options)) || (await super._preUpdate(changed, options, user)) === false) return false;
    if (isSkipping(this, changed)) await completeManoeuvres(this);
    if (hasLedger(this))
      editCopy(changed, "system", (system) => recordDirectWrite(this, { system, effects: changed.effects }, options));
  }
}
