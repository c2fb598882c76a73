import { applyChange, type Data, deepClone, diffObject, expandObject, type Loose } from "../../shared/objects.ts";
import { host } from "../core/globals.ts";
import { guarded } from "../core/hooks.ts";
import { i18n } from "../core/i18n.ts";
import { withDeletionKeys } from "./deletion.ts";
import {
  AnyField,
  ArrayField,
  type Cleaning,
  type DataField,
  NumberField,
  SchemaField,
  StringField,
} from "./fields.ts";

export interface Construction {
  parent?: Loose;
  pack?: string | null;
  /** The data is already clean and valid, and is shared with the parent's source. */
  adopt?: boolean;
}

const schemas = new WeakMap<object, SchemaField>();

/** Foundry drops such keys silently, which loses data. */
export function reportStrays(owner: string, strays: string[]): void {
  if (strays.length) host.report("schema", `${owner} was given keys outside its schema: ${strays.join(", ")}`);
}

export class DataModel {
  static LOCALIZATION_PREFIXES: string[] = [];

  static defineSchema(): Record<string, DataField> {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema(): SchemaField {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this)!;
  }

  static migrateData(source: Data): Data {
    return source;
  }

  static cleanData(data: Data = {}, cleaning: Cleaning = {}): Data {
    guarded(`${this.name}.migrateData`, () => this.migrateData(data));
    return this.schema.clean(data, { source: data, ...cleaning });
  }

  declare _source: Data;
  declare readonly parent: Loose;

  constructor(data: Data = {}, context: Construction = {}) {
    const type = this.constructor as typeof DataModel;
    const source = context.adopt ? data : type.cleanData(expandObject(data.toObject?.() ?? data));
    if (!context.adopt) type.schema.check(source, { source });
    Object.defineProperties(this, {
      _source: { value: source, writable: true },
      parent: { value: context.parent ?? null },
    });
    this._configure(context);
    this._initialize();
  }

  get schema(): SchemaField {
    return (this.constructor as typeof DataModel).schema;
  }

  protected _configure(_context: Construction): void {}

  _initialize(): void {
    const { fields } = this.schema;
    for (const name in fields) (this as Data)[name] = fields[name]!.initialize(this._source[name], this);
  }

  reset(): void {
    this._initialize();
  }

  /** A change as it would be stored. Throws if it is not valid. */
  _cleanChanges(changes: Data, recursive = true): Data {
    const type = this.constructor as typeof DataModel;
    const cleaning = { partial: true, source: this._source, strays: [] };
    const cleaned = type.cleanData(withDeletionKeys(expandObject(changes)), cleaning);
    if (!recursive && cleaned.system)
      cleaned.system = type.schema.fields.system!.clean(cleaned.system, { source: this._source });
    reportStrays(type.name, cleaning.strays);
    type.schema.check(cleaned, cleaning);
    return cleaned;
  }

  validate({ changes }: Data = {}): boolean {
    this._cleanChanges(changes ?? this._source);
    return true;
  }

  updateSource(changes: Data = {}, { dryRun = false, recursive = true } = {}): Data {
    const cleaned = this._cleanChanges(changes);
    const diff = diffObject(this._source, cleaned);
    if (dryRun) return diff;
    applyChange(this._source, cleaned, recursive);
    this._initialize();
    return diff;
  }

  toObject(source = true): Data {
    return deepClone(source ? this._source : this.schema.toObject(this));
  }

  toJSON(): Data {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  static override get schema(): SchemaField {
    return Object.assign(super.schema, { name: "system" });
  }

  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(): Promise<void> {}
  async _preUpdate(): Promise<void> {}
  async _preDelete(): Promise<void> {}
  _onCreate(): void {}
  _onUpdate(): void {}
  _onDelete(): void {}
}

/** Only v14 has this. */
export class ActiveEffectTypeDataModel extends TypeDataModel {
  static override defineSchema(): Record<string, DataField> {
    const change = new SchemaField({
      key: new StringField({ required: true }),
      type: new StringField({ required: true, blank: false, initial: "add" }),
      value: new AnyField({ initial: "" }),
      phase: new StringField({ required: true, blank: false, initial: "initial" }),
      priority: new NumberField(),
    });
    return { changes: new ArrayField(change) };
  }
}

export function localizeDataModel(model: typeof DataModel, { prefixes = model.LOCALIZATION_PREFIXES } = {}): void {
  const visit = (field: DataField, path: string): void => {
    for (const prefix of prefixes) {
      for (const part of ["label", "hint"] as const) {
        const key = `${prefix}.FIELDS.${path}.${part}`;
        if (i18n.has(key)) field[part] = i18n.localize(key);
      }
    }
    for (const child of field.children) visit(child, `${path}.${child.name}`);
  };
  for (const field of model.schema.children) visit(field, field.name);
}
