import type { Data, Loose } from "../../shared/objects.ts";
import { Collection } from "../core/collection.ts";
import { CONFIG, game } from "../core/globals.ts";
import { guarded } from "../core/hooks.ts";
import { randomID } from "../core/utils.ts";
import { BooleanField, DataField, DocumentIdField, FilePathField, NumberField, ObjectField } from "./fields.ts";
import { StringField, type Cleaning } from "./fields.ts";

export const documentClass = (documentName: string): Loose => CONFIG[documentName].documentClass;

class DocumentTypeField extends StringField {
  constructor(
    readonly documentName: string,
    initial?: string,
  ) {
    super({ required: true, blank: false, initial });
  }
  protected override _check(type: string): void {
    if (documentClass(this.documentName).TYPES.includes(type)) return;
    const error = new Error(`"${type}" is not a ${this.documentName} type that system.json declares`);
    throw Object.assign(error, { fault: "subtype" });
  }
}

/** `system`: the model that is registered for the document's type, or else a plain object. */
class TypeDataField extends ObjectField {
  constructor(readonly documentName: string) {
    super();
  }
  #model(source?: Data): Loose {
    return CONFIG[this.documentName].dataModels[source?.type ?? "base"];
  }
  override initialize(value: Data, document: Loose): Loose {
    const Model = this.#model(document._source);
    return Model ? new Model(value, { parent: document, adopt: true }) : super.initialize(value);
  }
  override toObject(value: Loose): Data {
    return value.toObject?.(false) ?? value;
  }
  protected override _clean(value: Loose, cleaning: Cleaning): Data {
    const data = super._clean(value, cleaning);
    return this.#model(cleaning.source)?.cleanData(data, cleaning) ?? data;
  }
  protected override _check(value: Data, cleaning: Cleaning): void {
    this.#model(cleaning.source)?.schema.check(value, cleaning);
  }
}

/** A parent's embedded documents. Each shares its source with the parent's, and keeps its identity. */
export class EmbeddedCollection extends Collection<Loose> {
  constructor(
    readonly parent: Loose,
    readonly key: string,
    readonly documentName: string,
  ) {
    super();
  }

  _sync(reset: boolean): this {
    const documents = this.parent._source[this.key].map((source: Data) => {
      const known = this.get(source._id);
      if (!known) return guarded(`${this.documentName} [${source._id}]`, () => this.#construct(source));
      known._source = source;
      if (reset) known._initialize();
      return known;
    });
    this.clear();
    for (const document of documents) if (document) this.set(document.id, document);
    return this;
  }

  /** An invalid document vanishes and leaves its parent usable. */
  #construct(source: Data): Loose {
    const type = documentClass(this.documentName);
    type.schema.check(source, { source });
    return new type(source, { parent: this.parent, adopt: true });
  }
}

export class EmbeddedCollectionField extends DataField {
  constructor(readonly documentName: string) {
    super({ required: true, initial: [] });
  }
  override initialize(_value: Data[], parent: Loose): EmbeddedCollection {
    const known = Object.hasOwn(parent, this.name) && parent[this.name];
    return (known || new EmbeddedCollection(parent, this.name, this.documentName))._sync(true);
  }
  override toObject(value: EmbeddedCollection): Data[] {
    return value.map((document) => document.toObject(false));
  }
  protected override _clean(value: Loose[], { strays }: Cleaning): Data[] {
    return Array.from(value, (entry) => {
      const source = documentClass(this.documentName).cleanData(entry.toObject?.() ?? entry, { strays });
      source._id ??= randomID();
      return source;
    });
  }
  protected override _check(value: Data[], { deep }: Cleaning): void {
    if (deep) for (const source of value) documentClass(this.documentName).schema.check(source, { source, deep });
  }
}

/** Stored as an id, and read as the world document. */
export class ForeignDocumentField extends DocumentIdField {
  constructor(
    readonly collection: string,
    options?: Data,
  ) {
    super(options);
  }
  override initialize(id: string | null): Loose {
    return game[this.collection]?.get(id) ?? null;
  }
  override toObject(value: Loose): string | null {
    return value?.id ?? null;
  }
  protected override _clean(value: Loose): string | null {
    return super._clean(value.id ?? value);
  }
}

export const text = (initial = ""): StringField => new StringField({ required: true, initial });
export const flag = (initial = false): BooleanField => new BooleanField({ initial });
export const number = (initial: number | null = 0): NumberField =>
  new NumberField({ required: true, nullable: initial === null, initial });
export const image = (initial: Loose = null): FilePathField => new FilePathField({ initial });
export const documentName = (): StringField => new StringField({ required: true, blank: false });

export const commonFields = (): Record<string, DataField> => ({
  _id: new DocumentIdField(),
  flags: new ObjectField(),
  _stats: new ObjectField({ initial: { createdTime: null, modifiedTime: null, compendiumSource: null } }),
});

/** The fields of a document that is listed in the sidebar. */
export const directoryFields = (): Record<string, DataField> => ({
  ...commonFields(),
  name: documentName(),
  folder: new ForeignDocumentField("folders"),
  sort: number(),
  ownership: new ObjectField({ initial: { default: 0 } }),
});

export const typeFields = (name: string, initial?: string): Record<string, DataField> => ({
  type: new DocumentTypeField(name, initial),
  system: new TypeDataField(name),
});
