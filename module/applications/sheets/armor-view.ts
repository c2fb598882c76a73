import { SLOTS, untrainedPenalty } from "../../../src/rules/armor.ts";
import type { Tag } from "../../utils/describe.ts";
import { listed, signed, t } from "../../utils/i18n.ts";
import { changeTags } from "./effect-view.ts";

type Suit = Item.OfType<"armor">;

export function suitTags({ system: { suit, proficient } }: Suit): Tag[] {
  const { evasion, speed } = untrainedPenalty(suit, proficient);
  const untrained = speed ? "untrainedAndSlow" : evasion ? "untrainedPenalty" : "untrained";
  return [
    { text: t("Sheet.grade", { grade: suit.grade }), tone: "ap" },
    { text: t("Sheet.Change.evasion", { value: signed(suit.evasion) }), tone: "physical" },
    suit.powered && { text: t("Armor.FIELDS.powered.label"), tone: "electric" },
    suit.noisy && { text: t("Sheet.noisy"), tone: "" },
    !proficient && { text: t(`Sheet.${untrained}`, { evasion, speed }), tone: "fire" },
  ].filter((tag) => tag !== false);
}

/** A row of sockets for each kind of slot: fitted mods, those that no longer fit, then the empty ones. */
export function socketsOf({ system: { mods, workingMods, suit } }: Suit) {
  const rows = SLOTS.map((slot) => {
    const fitted = mods
      .filter(({ system }) => system.slot === slot)
      .map((mod) => {
        const { uuid, name, img, system } = mod;
        const misfit = !workingMods.includes(mod);
        const ward = slot === "elemental" && system.element;
        const does = changeTags(mod).map(({ text }) => text);
        if (ward) does.unshift(t("Sheet.Change.wards", { value: t(`DamageType.${ward}`) }));
        const hint = misfit ? t("Sheet.misfitHint") : listed(does) || name;
        return { uuid, name, img, misfit, hint, off: mod.disabled };
      });
    const used = fitted.filter(({ misfit }) => !misfit).length;
    const empty = Array.from({ length: suit.slots[slot] - used }, () => t(`Sheet.Fit.${slot}`));
    return { slot, label: t(`Slot.${slot}`), used, total: suit.slots[slot], fitted, empty };
  });
  return rows.filter(({ fitted, total }) => fitted.length + total > 0);
}
