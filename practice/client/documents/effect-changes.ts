import { getProperty, isSet, setProperty, type Data, type Loose } from "../../shared/objects.ts";
import { v14 } from "../core/globals.ts";
import { lacks } from "../core/strict.ts";
import { DataModel } from "../data/data-model.ts";
import type { DataField } from "../data/fields.ts";

/** v14's names for v13's numbered modes. A change's default priority is ten times its place here. */
export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

function parsed(value: unknown): Loose {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function combine(type: string, current: Loose, value: unknown): unknown {
  if (type === "custom") return current;
  if (isSet(current) || Array.isArray(current)) {
    const entries = [parsed(value)].flat();
    if (type !== "add" && type !== "override") return current;
    const all = type === "add" ? [...current, ...entries] : entries;
    return isSet(current) ? new Set(all) : all;
  }
  if (typeof current === "boolean") {
    const delta = Boolean(parsed(value));
    if (type === "override") return delta;
    return type === "add" || type === "upgrade" ? current || delta : current && delta;
  }
  if (typeof current === "string") return type === "add" ? current + String(value) : String(value);
  const delta = typeof current === "number" ? Number(value) : parsed(value);
  if (type === "override" || current === undefined || current === null) return delta;
  const results: Data = {
    add: current + delta,
    subtract: current - delta,
    multiply: current * delta,
    upgrade: Math.max(current, delta),
    downgrade: Math.min(current, delta),
  };
  return results[type] ?? lacks(`change type "${type}"`);
}

function fieldAt(actor: Loose, key: string): DataField | undefined {
  const inModel = key.startsWith("system.") && actor.system instanceof DataModel;
  return inModel ? actor.system.schema.getField(key.slice("system.".length)) : undefined;
}

/** Applies one change to a model's field. A change that the field refuses is skipped. */
export function applyToField(model: Loose, { key, type, value }: Data, field: DataField): unknown {
  const result = field.clean(combine(type, getProperty(model, key), value));
  try {
    field.check(result);
  } catch {
    return undefined;
  }
  setProperty(model, key, field.initialize(result, model));
  return getProperty(model, key);
}

export function applyEffectChanges(actor: Loose, effects: Loose[], phase?: string): void {
  const changes: Data[] = effects.flatMap((effect) =>
    v14
      ? effect.system.changes.filter((change: Data) => change.phase === phase)
      : effect.changes.map((change: Data) => ({ ...change, type: CHANGE_TYPES[change.mode] })),
  );
  const priority = (change: Data): number =>
    change.priority ?? 10 * CHANGE_TYPES.indexOf(change.type === "subtract" ? "add" : change.type);
  for (const { key, type, value } of changes.sort((a, b) => priority(a) - priority(b))) {
    if (!key) continue;
    const field = fieldAt(actor, key);
    const result = field
      ? applyToField(actor, { key, type, value }, field)
      : combine(type, getProperty(actor, key), value);
    if (result === undefined) continue;
    setProperty(actor, key, result);
    setProperty(actor.overrides, key, result);
  }
}
