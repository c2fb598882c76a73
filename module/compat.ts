/** Every difference between v13 and v14. The installed types describe v13, so v14's members are read by name. */
import type { EffectChange } from "../src/fitted-mod.ts";

const isV14 = () => game.release.generation >= 14;

export interface Audience {
  whisper: string[];
  blind: boolean;
}

/** Who sees a roll, by this user's choice of mode. On v14 the old setting can read null, which would be public. */
export function chosenAudience(): Audience {
  const settings: { get(scope: string, key: string): unknown } = game.settings;
  const mode = String(settings.get("core", isV14() ? "messageMode" : "rollMode")).replace(/roll$/, "");
  if (mode === "public" || mode === "ic") return { whisper: [], blind: false };
  if (mode === "self") return { whisper: [game.user.id], blind: false };
  return { whisper: gmIds(), blind: mode === "blind" };
}

export const gmIds = () => game.users.filter((user) => user.isGM).map((user) => user.id);

interface MenuEntry {
  label: string;
  icon: string;
  visible: (row: HTMLElement) => boolean;
  run: (row: HTMLElement) => void;
}

export function menuEntry({ label, icon, visible, run }: MenuEntry): object {
  const glyph = document.createElement("i");
  glyph.className = icon;
  if (!isV14()) return { name: label, icon: glyph.outerHTML, condition: visible, callback: run };
  return { label, icon: glyph.outerHTML, visible, onClick: (_event: Event, row: HTMLElement) => run(row) };
}

/** v14 draws an effect with no duration on the token only if it is told to. */
export const alwaysShown = () => (isV14() ? { showIcon: 2 } : {});

/** v14's names for v13's numbered modes. */
const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** An effect's changes, in v13's form. */
export function changesOf(effect: ActiveEffect.Implementation): EffectChange[] {
  const source = effect.toObject();
  const changes: { key?: string; mode?: number; type?: string; value?: unknown }[] = isV14()
    ? Reflect.get(source.system, "changes")
    : source.changes;
  return changes.map(({ key = "", mode = 0, type, value }) => ({
    key,
    mode: type === undefined ? mode : Math.max(0, CHANGE_TYPES.indexOf(type)),
    value: typeof value === "string" ? value : JSON.stringify(value ?? ""),
  }));
}

/** Effect data with these changes where this version keeps them. */
export function withChanges<Data extends { system?: object }>(data: Data, changes: readonly EffectChange[]): Data {
  if (!isV14()) return { ...data, changes };
  const typed = changes.map(({ key, mode, value }) => ({ key, type: CHANGE_TYPES[mode], value }));
  return { ...data, system: { ...data.system, changes: typed } };
}

/** The update that edits, adds or with null removes one change. The rest keep what v13's form has no place for. */
export function withChangeAt(effect: ActiveEffect.Implementation, index: number, edit: Partial<EffectChange> | null) {
  const source = effect.toObject();
  const stored: object[] = isV14() ? Reflect.get(source.system, "changes") : source.changes;
  const { mode, ...rest } = edit ?? {};
  const how = mode === undefined ? {} : isV14() ? { type: CHANGE_TYPES[mode] } : { mode };
  const changes = stored.toSpliced(index, 1, ...(edit ? [{ ...stored[index], ...rest, ...how }] : []));
  return isV14() ? { system: { changes } } : { changes };
}

/** On v14 an effect's model must hold its changes; v13 has no such base. */
const v14EffectModel: typeof foundry.abstract.TypeDataModel | undefined = Reflect.get(
  foundry.data,
  "ActiveEffectTypeDataModel",
);
export const EffectModel = v14EffectModel ?? foundry.abstract.TypeDataModel;
export const coreEffectSchema = (): object => v14EffectModel?.defineSchema() ?? {};

/** On v14 a token may show from another floor. */
export function isOnViewedLevel(token: TokenDocument.Implementation): boolean {
  const level: { id: string } | null = isV14() ? Reflect.get(canvas, "level") : null;
  return !level || Reflect.get(token._source, "level") === level.id;
}

export function onSameLevel(one: TokenDocument.Implementation, other: TokenDocument.Implementation): boolean {
  return !isV14() || Reflect.get(one._source, "level") === Reflect.get(other._source, "level");
}

export function configureVersion(): void {
  if (!isV14()) CONFIG.ActiveEffect.legacyTransferral = false;
}
