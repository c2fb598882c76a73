import { SLOTS } from "../../../src/rules/armor.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { changesOfMod } from "../../../src/schema/fitted-mod.ts";
import { changesOf } from "../../compat.ts";
import type { SuitMod } from "../../data/items/armor.ts";
import { powerTags } from "../../data/items/goods.ts";
import { isApplied, isIcon } from "../../ledger/icons.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { changeTag, tag, type Tag, wardLabel } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";

function timing(effect: ActiveEffect.Implementation): string[] {
  if (!effect.is("onHit")) return [];
  const { parent, id, system } = effect;
  const until = system.untilTurnStart ? "Sheet.untilTurnStart" : system.untilRest && "Sheet.untilRest";
  const otherwise = until ? [t(until)] : [];
  if (!(parent instanceof Actor)) {
    const { trigger, turns } = system;
    const group = system.group ? [t("Sheet.inGroup", { group: system.group })] : [];
    return [
      t(`Trigger.${trigger}`),
      ...(turns && !system.untilTurnStart ? [t("Sheet.turns", { turns })] : otherwise),
      ...group,
    ];
  }
  const turns = ledgerOf(parent).state.effects.find((timer) => timer.id === id)?.turns;
  return turns && !system.untilTurnStart ? [t("Sheet.turnsLeft", { turns })] : otherwise;
}

/** A row of the list on `holder`'s sheet. */
export function effectRow(effect: ActiveEffect.Implementation, holder: Actor.Implementation | Item.Implementation) {
  const { uuid, name, img, disabled, parent } = effect;
  const own = parent?.uuid === holder.uuid;
  const dormant = holder instanceof Actor && effect.isSuppressed;
  const markers = isIcon(effect) ? [] : CONDITIONS.filter((marker) => effect.statuses.has(marker));
  const notes = [...markers.map((marker) => t(`Status.${marker}`)), ...timing(effect)];
  if (!own && parent) notes.push(t(dormant ? "Sheet.dormant" : "Sheet.from", { name: parent.name }));
  const tags = [...changesOf(effect).map(changeTag), ...notes.map((text) => ({ text, tone: "" }))];
  return {
    uuid,
    name,
    img,
    tags,
    own,
    on: !disabled,
    idle: disabled || dormant,
    fixed: isIcon(effect) || isApplied(effect),
  };
}

const modTags = (mod: SuitMod): Tag[] => [
  ...(mod.slot === "elemental" && mod.element ? [tag(wardLabel(mod.element), mod.element)] : []),
  ...changesOfMod(mod).map(changeTag),
  ...powerTags(mod.grants),
];

/** A suit's mods, for the list of its wearer's effects. */
export function modRows({ uuid, name: suit, system }: Item.OfType<"armor">) {
  return system.fitted.map((mod) => {
    const dormant = !system.worn || !mod.fits;
    const tags = [...modTags(mod), tag(t(dormant ? "Sheet.dormant" : "Sheet.from", { name: suit }))];
    return {
      uuid,
      modId: mod.id,
      name: mod.name,
      img: mod.img,
      tags,
      own: false,
      on: !mod.disabled,
      idle: mod.disabled || dormant,
    };
  });
}

/** A row of sockets for each kind of slot: fitted mods, those that no longer fit, then the empty ones. */
export function socketsOf({ uuid, system: { fitted: mods, suit } }: Item.OfType<"armor">) {
  const rows = SLOTS.map((slot) => {
    const fitted = mods
      .filter((mod) => mod.slot === slot)
      .map((mod) => {
        const { id, name, img, fits, disabled } = mod;
        const hint = fits ? listed(modTags(mod).map(({ text }) => text)) || name : t("Sheet.misfitHint");
        return { uuid, id, name, img, misfit: !fits, hint, off: disabled };
      });
    const used = fitted.filter(({ misfit }) => !misfit).length;
    const empty = Array.from({ length: suit.slots[slot] - used }, () => t(`Sheet.Fit.${slot}`));
    return { slot, label: t(`Slot.${slot}`), used, total: suit.slots[slot], fitted, empty };
  });
  return rows.filter(({ fitted, total }) => fitted.length + total > 0);
}
