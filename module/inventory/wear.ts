import { isProficientIn } from "../../src/rules/creature.ts";
import { answered } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { nameOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { current } from "./handling.ts";

function standing({ system }: Actor.Implementation) {
  const { grade, evasion } = system.derived;
  return { suit: system.armor?.name, grade: grade.total, evasion: evasion.total };
}

/** Puts on a suit that the creature carries, or with null takes its suit off, and says what changed. */
export const wear = (actor: Actor.Implementation, suit: Item.Implementation | null) =>
  inQueue("items", [actor], async () => {
    if (actor.system.armor?.id === suit?.id) return;
    const before = standing(actor);
    const worn = (suit && current(suit).id) ?? "";
    await answered(() => actor.update({ system: { worn } }));
    if (actor.system.worn !== worn) throw new Refusal("vetoed");
    const { grade, evasion } = standing(actor);
    const words = { name: nameOf(actor), suit: suit?.name ?? "", old: before.suit ?? "" };
    const values = { grade, evasion, oldGrade: before.grade, oldEvasion: before.evasion };
    notify("info", t(`Inventory.${!suit ? "tookOff" : before.suit ? "changed" : "wears"}`, { ...words, ...values }));
    const armorClass = actor.system.suit.class;
    if (isProficientIn(armorClass, actor.system)) return;
    notify("warn", t("Inventory.untrained", { ...words, class: t(`ArmorClass.${armorClass}`) }));
  });
