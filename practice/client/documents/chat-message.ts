import type { Data, Loose } from "../../shared/objects.ts";
import { canvas, game, host, v14 } from "../core/globals.ts";
import { commonFields, flag, ForeignDocumentField, number, typeFields } from "../data/document-fields.ts";
import { ArrayField, DataField, DocumentIdField, FilePathField, HTMLField, NumberField } from "../data/fields.ts";
import { SchemaField, StringField } from "../data/fields.ts";
import { Roll } from "../dice/roll.ts";
import { renderMessage } from "../sidebar/message.ts";
import { Document, OWNERSHIP } from "./document.ts";

/** The client setting that holds the mode, and its values in this version, each with v14's name for it. */
export const MODE_SETTING = v14 ? "messageMode" : "rollMode";
export const MODES: Record<string, string> = v14
  ? { public: "public", gm: "gm", blind: "blind", self: "self", ic: "public" }
  : { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

/** A roll, stored as JSON text. */
class RollField extends DataField {
  protected override _clean(value: unknown): string {
    return typeof value === "string" ? value : JSON.stringify(value);
  }
  protected override _check(value: string): void {
    if (!JSON.parse(value).evaluated) this._fail("Roll objects added to ChatMessage documents must be evaluated");
  }
}

export class ChatMessage extends Document {
  static override documentName = "ChatMessage";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...commonFields(),
      ...typeFields("ChatMessage", "base"),
      style: number(),
      author: new ForeignDocumentField("users", { initial: () => host.userId }),
      timestamp: new NumberField({ required: true, initial: () => Date.now() }),
      flavor: new HTMLField(),
      content: new HTMLField(),
      speaker: new SchemaField({
        scene: new DocumentIdField(),
        actor: new DocumentIdField(),
        token: new DocumentIdField(),
        alias: new StringField(),
      }),
      whisper: new ArrayField(new DocumentIdField()),
      blind: flag(),
      rolls: new ArrayField(new RollField()),
      sound: new FilePathField(),
    };
  }

  static getSpeaker({ scene, actor, token, alias }: Data = {}): Data {
    const given = token ?? (actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens?.controlled[0]);
    const placed = given && "document" in given ? given.document : given;
    const speaker = placed?.actor ?? actor ?? game.user.character;
    return {
      scene: (placed?.parent ?? scene ?? canvas.scene)?.id ?? null,
      token: placed?.id ?? null,
      actor: speaker?.id ?? null,
      alias: alias ?? (placed ?? speaker ?? game.user).name,
    };
  }

  static getSpeakerActor(speaker: Data): Loose {
    return game.scenes.get(speaker.scene)?.tokens.get(speaker.token)?.actor ?? game.actors.get(speaker.actor) ?? null;
  }

  static getWhisperRecipients(name: string): Loose[] {
    return game.users.filter((user: Loose) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  static _conceal(data: Data, mode: string): Data {
    if (mode === "public") data.whisper = [];
    else if (mode === "self") data.whisper = [game.user.id];
    else if (!data.whisper?.length) data.whisper = this.getWhisperRecipients("GM").map(({ id }) => id);
    return Object.assign(data, { blind: mode === "blind" });
  }

  declare author: Loose;
  declare speaker: Data;
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Loose[];

  get alias(): string {
    return this.speaker.alias || (this.speakerActor ?? this.author)?.name || "";
  }
  get speakerActor(): Loose {
    return ChatMessage.getSpeakerActor(this.speaker);
  }
  get isAuthor(): boolean {
    return this.author === game.user;
  }
  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  /** A whisper with rolls is visible to all, though its content is not. */
  override get visible(): boolean {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }
  get isContentVisible(): boolean {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: Loose): number {
    return user.id === this._source.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  override prepareDerivedData(): void {
    this.rolls = this._source.rolls.flatMap((json: string) => {
      try {
        return [Roll.fromJSON(json)];
      } catch (error) {
        host.report("hook", `A message's roll could not be rebuilt and is dropped: ${String(error)}`);
        return [];
      }
    });
  }

  override async _preCreate(data: Data, options: Data, user: Loose): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (options[MODE_SETTING]) this.updateSource(applyMode({ whisper: this.whisper }, options[MODE_SETTING]));
  }

  async renderHTML(options: Data = {}): Promise<HTMLElement> {
    return renderMessage(this, options);
  }
}

function applyMode(data: Data, mode?: string): Data {
  const isCurrent = v14 ? mode === undefined : mode === "roll";
  const chosen = MODES[isCurrent ? game.settings.get("core", MODE_SETTING) : mode];
  if (!chosen) throw new Error(`"${mode}" is not a ${MODE_SETTING} of v${host.generation}.`);
  return ChatMessage._conceal(data, chosen);
}

Object.assign(ChatMessage, { [v14 ? "applyMode" : "applyRollMode"]: applyMode });
