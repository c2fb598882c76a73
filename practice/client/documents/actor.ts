import { getProperty, type Data, type Loose } from "../../shared/objects.ts";
import { CONFIG, game, v14 } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import type { Construction } from "../data/data-model.ts";
import { directoryFields, documentClass, EmbeddedCollectionField, image } from "../data/document-fields.ts";
import { text, typeFields, type EmbeddedCollection } from "../data/document-fields.ts";
import { SchemaField, type DataField } from "../data/fields.ts";
import { Document } from "./document.ts";
import { applyEffectChanges } from "./effect-changes.ts";
import { tokenAppearanceFields } from "./token.ts";

export class Actor extends Document {
  static override documentName = "Actor";
  static DEFAULT_ICON = "icons/svg/mystery-man.svg";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...directoryFields(),
      img: image((data: Data) => this.implementation.getDefaultArtwork(data).img),
      ...typeFields("Actor"),
      prototypeToken: new SchemaField({ name: text(), ...tokenAppearanceFields() }),
      items: new EmbeddedCollectionField("Item"),
      effects: new EmbeddedCollectionField("ActiveEffect"),
    };
  }

  static getDefaultArtwork(_data: Data): Data {
    return { img: this.DEFAULT_ICON, texture: { src: this.DEFAULT_ICON } };
  }

  declare img: string;
  declare prototypeToken: Data;
  declare items: EmbeddedCollection;
  declare effects: EmbeddedCollection;
  declare statuses: Set<string>;
  declare overrides: Data;
  /** The tokens that name this actor, linked or not. */
  declare _dependents: Set<Loose>;

  protected override _configure(context: Construction): void {
    super._configure(context);
    Object.defineProperty(this, "_dependents", { value: new Set() });
  }

  get isToken(): boolean {
    return !!this.parent;
  }
  get token(): Loose {
    return this.parent;
  }
  get appliedEffects(): Loose[] {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get inCombat(): boolean {
    return !!game.combat?.getCombatantsByActor(this).length;
  }

  *allApplicableEffects(): Generator<Loose> {
    yield* this.effects;
    if (!v14 && CONFIG.ActiveEffect.legacyTransferral) return;
    for (const item of this.items) for (const effect of item.effects) if (effect.transfer) yield effect;
  }

  override prepareData(): void {
    this.statuses = new Set();
    this.overrides = {};
    super.prepareData();
    if (v14) this.applyActiveEffects("final");
  }

  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    if (v14) this.applyActiveEffects("initial");
    else this.applyActiveEffects();
  }

  applyActiveEffects(phase?: string): void {
    if (v14 && !phase) throw new Error("Actor#applyActiveEffects needs a phase on v14.");
    const effects = this.appliedEffects;
    for (const effect of effects) for (const status of effect.statuses) this.statuses.add(status);
    // v14 reads the roll data in each phase, with or without a change to resolve.
    if (v14) this.getRollData();
    applyEffectChanges(this, effects, phase);
  }

  /** The live model, not a copy. */
  getRollData(): Data {
    return this.system;
  }

  getActiveTokens(linked = false, asDocuments = false): Loose[] {
    const isDrawn = (token: Loose) => token.object?.document === token && (token.actorLink || !linked);
    const own = this.isToken ? [this.token] : [...this._dependents].filter((token) => token.baseActor === this);
    const tokens = own.filter(isDrawn);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data: Data = {}, context: Construction = {}): Promise<Loose> {
    const { prototypeToken } = this.toObject();
    const src = prototypeToken.texture.src === Actor.DEFAULT_ICON ? this.img : prototypeToken.texture.src;
    const own = { name: prototypeToken.name || this.name, texture: { src }, actorId: this.id };
    return new (documentClass("Token"))({ ...prototypeToken, ...own, ...data }, context);
  }

  async rollInitiative({ createCombatants = false } = {}): Promise<Loose> {
    if (createCombatants) await documentClass("Token").createCombatants(this.getActiveTokens(false, true));
    const waiting = game.combat?.getCombatantsByActor(this).filter(({ initiative }: Data) => initiative === null);
    return game.combat?.rollInitiative(waiting.map(({ id }: Data) => id)) ?? null;
  }

  async toggleStatusEffect(statusId: string, { active, overlay = false }: Data = {}): Promise<Loose> {
    const status = CONFIG.statusEffects.find(({ id }: Data) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
    const found = this.effects.filter((effect) =>
      status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(statusId),
    );
    if (found.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        found.map(({ id }) => id),
      );
      return false;
    }
    if (active !== undefined && !active) return undefined;
    const effect = await documentClass("ActiveEffect").fromStatusEffect(statusId);
    if (overlay) effect.updateSource({ "flags.core.overlay": true });
    return documentClass("ActiveEffect").create(effect, { parent: this, keepId: true });
  }

  async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true): Promise<Loose> {
    const found = getProperty(this.system, attribute);
    const next = isDelta ? (isBar ? found.value : found) + value : value;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.min(found.max, Math.max(0, next)) }
      : { [`system.${attribute}`]: next };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  }

  _updateDependents(): void {
    for (const token of this._dependents) token._rebuildActor();
  }
}

export class Item extends Document {
  static override documentName = "Item";
  static DEFAULT_ICON = "icons/svg/item-bag.svg";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...directoryFields(),
      img: image((data: Data) => this.implementation.getDefaultArtwork(data).img),
      ...typeFields("Item"),
      effects: new EmbeddedCollectionField("ActiveEffect"),
    };
  }

  static getDefaultArtwork(_data: Data): Data {
    return { img: this.DEFAULT_ICON };
  }

  get actor(): Actor | null {
    return this.parent;
  }
}
