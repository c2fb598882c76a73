import type { Data, Loose } from "../../shared/objects.ts";
import { byInitiative } from "../../shared/writes.ts";
import { CONFIG, game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { commonFields, documentClass, EmbeddedCollectionField, flag, image } from "../data/document-fields.ts";
import { ForeignDocumentField, number, text, typeFields, type EmbeddedCollection } from "../data/document-fields.ts";
import { DocumentIdField, type DataField } from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { Document, OWNERSHIP } from "./document.ts";

export class Combatant extends Document {
  static override documentName = "Combatant";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...commonFields(),
      ...typeFields("Combatant", "base"),
      actorId: new DocumentIdField(),
      tokenId: new DocumentIdField(),
      sceneId: new DocumentIdField(),
      name: text(),
      img: image(),
      initiative: number(null),
      hidden: flag(),
      defeated: flag(),
    };
  }

  /** The turn stays with its combatant, or passes on if that one goes. It rides on this write: no `updateCombat` fires. */
  static override _preOperation(action: string, data: Data[], options: Data, combat: Combat): void {
    if (!combat.combatant || options.combatTurn !== undefined) return;
    const change = (id: string) => data.find(({ _id }) => _id === id);
    const kept = combat.turns.filter(({ id }) => action !== "delete" || !change(id));
    const sources = [
      ...kept.map(({ id, _source }) => ({ ..._source, ...change(id) })),
      ...(action === "create" ? data : []),
    ];
    const after: Combatant[] = sources.map((source) => new (documentClass("Combatant"))(source, { parent: combat }));
    const next = combat.turns.slice(combat.turn ?? 0).find((combatant) => kept.includes(combatant));
    const turn = after.sort(combat._sortCombatants).findIndex(({ id }) => id === next?.id);
    options.combatTurn = after.length ? (next ? turn : after.length) : null;
  }

  declare actorId: string | null;
  declare tokenId: string | null;
  declare sceneId: string | null;
  declare img: string | null;
  declare hidden: boolean;
  declare defeated: boolean;

  get combat(): Combat {
    return this.parent;
  }
  get token(): Loose {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor(): Loose {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }
  get isDefeated(): boolean {
    return this.defeated || !!this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED);
  }
  override get visible(): boolean {
    return !this.hidden || this.isOwner;
  }

  override getUserLevel(user: Loose): number {
    return this.actor?.getUserLevel(user) ?? OWNERSHIP.NONE;
  }

  override prepareDerivedData(): void {
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown Participant";
    this.img ||= this.token?.texture.src ?? this.actor?.img ?? null;
  }

  getInitiativeRoll(formula?: string): Roll {
    const chosen = formula ?? CONFIG.Combat.initiative.formula ?? game.system.initiative;
    return Roll.create(chosen, this.actor?.getRollData() ?? {});
  }
}

export class Combat extends Document {
  static override documentName = "Combat";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...commonFields(),
      ...typeFields("Combat", "base"),
      scene: new ForeignDocumentField("scenes"),
      combatants: new EmbeddedCollectionField("Combatant"),
      active: flag(),
      round: number(),
      turn: number(null),
    };
  }

  declare combatants: EmbeddedCollection;
  declare round: number;
  declare turn: number | null;
  declare turns: Combatant[];

  get started(): boolean {
    return this.round > 0;
  }
  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  override prepareDerivedData(): void {
    if (!Object.hasOwn(this, "turns")) this.setupTurns();
  }

  get settings(): Data {
    return { skipDefeated: false };
  }

  /** It is called with no `this`. */
  _sortCombatants(this: void, one: Loose, other: Loose): number {
    return byInitiative(one, other);
  }

  setupTurns(): Combatant[] {
    this.turns = this.combatants.contents.sort(this._sortCombatants);
    // In memory only: the source keeps the old round.
    if (this.turn !== null && this.turn >= this.turns.length) [this.turn, this.round] = [0, this.round + 1];
    return this.turns;
  }

  getCombatantsByActor(actor: Loose): Combatant[] {
    return this.combatants.filter((one) => (actor.isToken ? one.token === actor.token : one.actorId === actor.id));
  }

  canUserModify(user: Loose, action: string, data: Data = {}): boolean {
    const movesTurn = action === "update" && Object.keys(data).every((key) => key === "round" || key === "turn");
    return user.isGM || (movesTurn && !!this.combatant?.testUserPermission(user, "OWNER"));
  }

  async startCombat(): Promise<this> {
    return this.#moveTo("combatStart", 1, 0, 1);
  }

  async nextTurn(): Promise<this> {
    const turn = (this.turn ?? -1) + 1;
    return !this.started || turn >= this.turns.length
      ? this.nextRound()
      : this.#moveTo("combatTurn", this.round, turn, 1);
  }

  async previousTurn(): Promise<this> {
    return this.turn ? this.#moveTo("combatTurn", this.round, this.turn - 1, -1) : this.previousRound();
  }

  async nextRound(): Promise<this> {
    return this.#moveTo("combatRound", this.round + 1, this.turns.length ? 0 : null, 1);
  }

  async previousRound(): Promise<this> {
    if (!this.started) return this;
    const turn = this.round > 1 && this.turns.length ? this.turns.length - 1 : null;
    return this.#moveTo("combatRound", this.round - 1, turn, -1);
  }

  /** Foundry asks first. Here the tracker's button does. */
  async endCombat(): Promise<this> {
    await this.delete();
    return this;
  }

  async rollInitiative(ids: string | string[], { formula }: Data = {}): Promise<this> {
    const ChatMessage = documentClass("ChatMessage");
    const [updates, messages]: [Data[], Data[]] = [[], []];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      const speaker = ChatMessage.getSpeaker({ actor: combatant.actor, token: combatant.token, alias: combatant.name });
      const message = await roll.toMessage({ speaker, flavor: "Initiative" }, { create: false });
      updates.push({ _id: combatant.id, initiative: roll.total });
      messages.push(combatant.hidden ? ChatMessage._conceal(message, "gm") : message);
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    await ChatMessage.createDocuments(messages);
    return this;
  }

  async rollAll(): Promise<this> {
    return this.rollInitiative(this.combatants.filter((one) => one.initiative === null).map(({ id }) => id));
  }

  async #moveTo(hook: string, round: number, turn: number | null, direction: number): Promise<this> {
    const [change, options] = [{ round, turn }, { direction }];
    Hooks.callAll(hook, this, change, options);
    await this.update(change, options);
    return this;
  }

  /** `turn` and `turns` catch up only here, so they are stale within a combatant's own hooks. */
  override _afterEmbeddedWrite(options: Data): void {
    if (options.combatTurn !== undefined) this.turn = this._source.turn = options.combatTurn;
    this.setupTurns();
  }
}
