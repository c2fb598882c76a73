import { deepClone, isPlain, isSet, type Data, type Loose } from "../../shared/objects.ts";

export interface Cleaning {
  /** The value is a change: keys that it leaves out are not filled in. */
  partial?: boolean;
  /** The whole data of the document, for fields that depend on its type. */
  source?: Data;
  /** Collects the keys that are dropped for lying outside the schema. */
  strays?: string[];
  /** Embedded documents are checked too. */
  deep?: boolean;
}

class DataModelValidationError extends Error {
  readonly fault = "validation";
}

export class DataField {
  static get _defaults(): Data {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  declare required: boolean;
  declare nullable: boolean;
  declare initial: Loose;
  declare label: string;
  declare hint: string;
  declare choices?: Loose;
  name = "";
  parent?: DataField;

  constructor(readonly options: Data = {}) {
    const { validate: _, ...known } = options;
    Object.assign(this, (this.constructor as typeof DataField)._defaults, known);
    if (options.choices) Object.assign(this, { nullable: options.nullable ?? false, blank: options.blank ?? false });
  }

  get fieldPath(): string {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  /** The fields within this one. */
  get children(): DataField[] {
    return [];
  }

  getInitialValue(source?: Data): Loose {
    if (this.initial !== undefined) {
      return typeof this.initial === "function" ? this.initial(source ?? {}) : deepClone(this.initial);
    }
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty();
  }

  clean(value: Loose, cleaning: Cleaning = {}): Loose {
    if (value === null && this.nullable) return null;
    const given = value ?? this.getInitialValue(cleaning.source);
    return given === undefined || given === null ? given : this._clean(given, cleaning);
  }

  /** Throws if a cleaned value is not valid. */
  check(value: Loose, cleaning: Cleaning = {}): void {
    if (value === undefined) return this.required ? this._fail("may not be undefined") : undefined;
    if (value === null) return this.nullable ? undefined : this._fail("may not be null");
    this._check(value, cleaning);
    if (value === "") return;
    if (this.choices) {
      const choices = typeof this.choices === "function" ? this.choices() : this.choices;
      const valid = Array.isArray(choices) ? choices.includes(value) : Object.hasOwn(choices, value);
      if (!valid) this._fail(`${value} is not a valid choice`);
    }
    let verdict: unknown;
    try {
      verdict = this.options.validate?.call(this, value, { source: cleaning.source });
    } catch (error) {
      this._fail((error as Error).message);
    }
    if (verdict === false) this._fail(this.options.validationError ?? "is not a valid value");
  }

  initialize(value: Loose, _model?: Loose): Loose {
    return value;
  }

  toObject(value: Loose): Loose {
    return value;
  }

  protected _fail(reason: string): never {
    throw new DataModelValidationError(`${this.fieldPath}: ${reason}`);
  }
  protected _empty(): Loose {
    return undefined;
  }
  protected _clean(value: Loose, _cleaning: Cleaning): Loose {
    return value;
  }
  protected _check(_value: Loose, _cleaning: Cleaning): void {}
}

export class AnyField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, nullable: true };
  }
}

export class BooleanField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true, initial: false };
  }
  protected override _clean(value: Loose): boolean {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

export class NumberField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, nullable: true };
  }
  declare min?: number;
  declare max?: number;
  declare step?: number;
  declare integer?: boolean;
  declare positive?: boolean;

  /** Clamps silently. */
  protected override _clean(value: Loose): number | null {
    if (value === "" && this.nullable) return null;
    const number = this.integer ? Math.round(Number(value)) : Number(value);
    return Math.min(this.max ?? Infinity, Math.max(this.min ?? -Infinity, number));
  }
  protected override _check(value: number): void {
    if (!Number.isFinite(value)) this._fail("must be a finite number");
    if (this.positive && value <= 0) this._fail("must be a positive number");
  }
}

export class StringField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, blank: true, trim: true };
  }
  declare blank: boolean;
  declare trim: boolean;

  override getInitialValue(source?: Data): Loose {
    return this.initial === undefined && this.required && this.blank ? "" : super.getInitialValue(source);
  }
  protected override _clean(value: Loose): string | null {
    const text = this.trim ? String(value).trim() : String(value);
    return text === "" && !this.blank && this.nullable ? null : text;
  }
  protected override _check(value: string): void {
    if (value === "" && !this.blank) this._fail("may not be a blank string");
  }
}

export class HTMLField extends StringField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }
}

/** Text that is null until it is set, and must then match a pattern. */
const patterned = (pattern: RegExp, reason: string, defaults: Data = {}) =>
  class extends StringField {
    static override get _defaults(): Data {
      return { ...super._defaults, nullable: true, blank: false, initial: null, ...defaults };
    }
    protected override _check(value: string): void {
      super._check(value);
      if (value && !pattern.test(value)) this._fail(reason);
    }
  };

export class FilePathField extends patterned(/\.[a-z0-9]{2,4}$/i, "does not have a valid file extension") {}
export class DocumentIdField extends patterned(/^[a-z0-9]{16}$/i, "must be a valid 16-character alphanumeric ID", {
  required: true,
}) {}
export class DocumentUUIDField extends patterned(/(^|\.)[A-Z]\w+\.[a-zA-Z0-9]{16}$/, "must be a valid UUID", {
  required: true,
}) {}

export class ObjectField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }
  override initialize(value: Loose, _model?: Loose): Loose {
    return deepClone(value);
  }
  protected override _empty(): Data {
    return {};
  }
  protected override _clean(value: Loose, _cleaning: Cleaning): Data {
    return value.toObject?.() ?? (isPlain(value) ? value : {});
  }
}

export class SchemaField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }

  constructor(
    readonly fields: Record<string, DataField>,
    options?: Data,
  ) {
    super(options);
    for (const [name, field] of Object.entries(fields)) {
      if (field.parent) throw new Error(`The "${field.fieldPath}" field already belongs to another parent.`);
      Object.assign(field, { name, parent: this });
    }
  }

  override get children(): DataField[] {
    return Object.values(this.fields);
  }

  getField(path: string): DataField | undefined {
    const step = (field: DataField | undefined, name: string) => field?.children.find((child) => child.name === name);
    return path.split(".").reduce(step, this);
  }

  override getInitialValue(source?: Data): Loose {
    return this.initial === undefined && this.required ? {} : super.getInitialValue(source);
  }

  override initialize(value: Loose, model?: Loose): Loose {
    if (!value) return value;
    const initialized: Data = {};
    for (const name in this.fields) initialized[name] = this.fields[name]!.initialize(value[name], model);
    return initialized;
  }

  override toObject(value: Loose): Loose {
    return value && Object.fromEntries(this.children.map((field) => [field.name, field.toObject(value[field.name])]));
  }

  protected override _clean(value: Loose, cleaning: Cleaning): Data {
    const given: Data = isPlain(value) ? value : (value.toObject?.() ?? {});
    const cleaned: Data = {};
    for (const name in this.fields) {
      if (cleaning.partial && given[name] === undefined) continue;
      const result = this.fields[name]!.clean(given[name], cleaning);
      if (result !== undefined) cleaned[name] = result;
    }
    if (cleaning.strays) {
      const strays = Object.keys(given).filter((key) => !Object.hasOwn(this.fields, key) && given[key] !== undefined);
      cleaning.strays.push(...strays.map((key) => [this.fieldPath, key].filter(Boolean).join(".")));
    }
    return cleaned;
  }

  protected override _check(value: Data, cleaning: Cleaning): void {
    for (const name in this.fields) {
      if (!cleaning.partial || name in value) this.fields[name]!.check(value[name], cleaning);
    }
  }
}

/** An object whose every value is one kind of field. A change merges key by key, and `-=key` passes through. */
/** @public The system reaches it through `foundry.data.fields`. */
export class TypedObjectField extends ObjectField {
  constructor(
    readonly element: DataField,
    options?: Data,
  ) {
    super(options);
    Object.assign(element, { name: "element", parent: this });
  }

  #each(value: Data, step: (entry: Loose) => unknown): Data {
    return Object.fromEntries(
      Object.entries(value).map(([key, entry]) => [key, key.startsWith("-=") ? entry : step(entry)]),
    );
  }

  override initialize(value: Data, model?: Loose): Data {
    return this.#each(value, (entry) => this.element.initialize(entry, model));
  }

  override toObject(value: Data): Data {
    return this.#each(value, (entry) => this.element.toObject(entry));
  }

  protected override _clean(value: Loose, cleaning: Cleaning): Data {
    return this.#each(super._clean(value, cleaning), (entry) => this.element.clean(entry, cleaning));
  }

  protected override _check(value: Data, cleaning: Cleaning): void {
    this.#each(value, (entry) => this.element.check(entry, cleaning));
  }
}

export class ArrayField extends DataField {
  static override get _defaults(): Data {
    return { ...super._defaults, required: true };
  }
  declare min?: number;
  declare max?: number;

  constructor(
    readonly element: DataField,
    options?: Data,
  ) {
    super(options);
    Object.assign(element, { name: "element", parent: this });
  }

  override get children(): DataField[] {
    return [this.element];
  }
  override initialize(value: Loose, model?: Loose): Loose {
    return value?.map((entry: unknown) => this.element.initialize(entry, model)) ?? value;
  }
  override toObject(value: Loose): Loose {
    return value && Array.from(value, (entry) => this.element.toObject(entry));
  }
  protected override _empty(): unknown[] {
    return [];
  }

  /** An array is replaced whole, so its entries are never partial. A form gives it as an object keyed by index. */
  protected override _clean(value: Loose, cleaning: Cleaning): unknown[] {
    const indexed = isPlain(value) && Object.assign([], value);
    const entries: Iterable<unknown> = indexed || (Array.isArray(value) || isSet(value) ? value : [value]);
    const whole = { ...cleaning, partial: false };
    return Array.from(entries, (entry) => this.element.clean(entry, whole));
  }
  protected override _check(value: unknown[], cleaning: Cleaning): void {
    if (value.length < (this.min ?? 0)) this._fail(`cannot have fewer than ${this.min} elements`);
    if (value.length > (this.max ?? Infinity)) this._fail(`cannot have more than ${this.max} elements`);
    const whole = { ...cleaning, partial: false };
    for (const entry of value) this.element.check(entry, whole);
  }
}

export class SetField extends ArrayField {
  override initialize(value: Loose, model?: Loose): Loose {
    return value && new Set(super.initialize(value, model));
  }
}
