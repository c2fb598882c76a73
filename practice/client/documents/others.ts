import type { Data, Loose } from "../../shared/objects.ts";
import { canvas, game, host } from "../core/globals.ts";
import { sendQuery } from "../core/socket.ts";
import type { Construction } from "../data/data-model.ts";
import { FORCED_DELETION } from "../data/deletion.ts";
import {
  commonFields,
  directoryFields,
  documentClass,
  documentName,
  EmbeddedCollectionField,
  flag,
  ForeignDocumentField,
  image,
  number,
  text,
} from "../data/document-fields.ts";
import { ArrayField, type DataField, DocumentIdField, HTMLField, ObjectField, SchemaField } from "../data/fields.ts";
import { Document, OWNERSHIP } from "./document.ts";

export const ROLES: Data = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export class User extends Document {
  static override documentName = "User";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...commonFields(),
      name: documentName(),
      role: number(ROLES.PLAYER),
      color: text("#888888"),
      character: new ForeignDocumentField("actors"),
      hotbar: new ObjectField(),
    };
  }

  declare role: number;
  declare active: boolean;
  declare targets: Set<Loose>;

  protected override _configure(context: Construction): void {
    super._configure(context);
    Object.assign(this, { active: false, targets: new Set() });
  }

  get isGM(): boolean {
    return this.role >= ROLES.ASSISTANT;
  }
  get isSelf(): boolean {
    return this.id === host.userId;
  }

  query(name: string, data: unknown): Promise<unknown> {
    return sendQuery(this.id, name, data);
  }

  assignHotbarMacro(macro: Loose, slot: number | string): Promise<Loose> {
    return this.update({ hotbar: { [slot]: macro ? macro.id : FORCED_DELETION } });
  }
}

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

export class Macro extends Document {
  static override documentName = "Macro";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...directoryFields(),
      type: text("chat"),
      author: new ForeignDocumentField("users", { initial: () => host.userId }),
      img: image("icons/svg/dice-target.svg"),
      scope: text("global"),
      command: text(),
    };
  }

  declare command: string;

  override getUserLevel(user: Loose): number {
    return user.id === this._source.author ? OWNERSHIP.OWNER : super.getUserLevel(user);
  }

  async execute(scope: Data = {}): Promise<unknown> {
    const ChatMessage = documentClass("ChatMessage");
    const speaker = ChatMessage.getSpeaker();
    if (this.type !== "script") return ChatMessage.create({ speaker, content: this.command });
    const actor = ChatMessage.getSpeakerActor(speaker);
    const names = {
      speaker,
      actor,
      token: canvas.tokens?.controlled[0],
      character: game.user.character,
      scope,
      ...scope,
    };
    return new AsyncFunction(...Object.keys(names), `{${this.command}\n}`).call(this, ...Object.values(names));
  }
}

export class Folder extends Document {
  static override documentName = "Folder";

  static override defineSchema(): Record<string, DataField> {
    const { ownership: _, ...fields } = directoryFields();
    return { ...fields, type: documentName(), color: text(), sorting: text("a") };
  }

  get contents(): Loose[] {
    return game.collections.get(this.type).filter((document: Loose) => document._source.folder === this.id);
  }
}

export class JournalEntry extends Document {
  static override documentName = "JournalEntry";

  static override defineSchema(): Record<string, DataField> {
    return {
      ...directoryFields(),
      pages: new EmbeddedCollectionField("JournalEntryPage"),
      categories: new ArrayField(new ObjectField()),
    };
  }
}

export class JournalEntryPage extends Document {
  static override documentName = "JournalEntryPage";

  static override defineSchema(): Record<string, DataField> {
    const { folder: _, ...fields } = directoryFields();
    return {
      ...fields,
      type: text("text"),
      system: new ObjectField(),
      category: new DocumentIdField(),
      title: new SchemaField({ show: flag(true), level: number(1) }),
      text: new SchemaField({ content: new HTMLField(), format: number(1) }),
    };
  }

  override get sheet(): Loose {
    return this.parent.sheet;
  }
}
