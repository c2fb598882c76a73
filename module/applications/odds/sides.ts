/** The creatures that a manoeuvre bears on, before and after it, as far as this user may know them. */
import { inPlainSight } from "../../../src/odds/plain-sight.ts";
import { underEffects } from "../../../src/odds/trying.ts";
import { suitOf } from "../../../src/rules/armor.ts";
import { copyOf, type Creature, PLAIN_CREATURE } from "../../../src/rules/creature.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { cardTargetOf, type Target } from "../../attack/targets.ts";
import { knownName } from "../../canvas/names.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { t } from "../../utils/i18n.ts";
import { findActor, findToken, mayObserve } from "../../utils/lookup.ts";
import { houseRules } from "../../utils/settings.ts";
import { estimateOf } from "./estimate.ts";

export interface Side {
  name: string;
  token: TokenDocument.Implementation | null;
  /** Null unless this user may observe it. */
  actor: Actor.Implementation | null;
  before: Creature;
  after: Creature;
}

const IN_MEDIUM_ARMOR: Creature = { ...PLAIN_CREATURE, suit: suitOf({ class: "medium" }) };

/** A creature that nothing changes. A plain one in medium armor stands in for no target, or for one whose armor is unknown. */
export function sideOf(given?: Target): Side {
  const target = given && cardTargetOf(given);
  const actor = target ? findActor(target.actor) : null;
  const token = findToken(target?.token ?? null);
  const isObserved = mayObserve(actor) && (game.user.isGM || !target?.hidden || actor?.isOwner === true);
  if (!target || !actor || !(isObserved || estimateOf(target)))
    return { name: t("Manoeuvres.plainTarget"), token, actor: null, before: IN_MEDIUM_ARMOR, after: IN_MEDIUM_ARMOR };
  const creature = isObserved ? actor.system : inPlainSight(actor.system, houseRules());
  return { name: knownName(target), token, actor: isObserved ? actor : null, before: creature, after: creature };
}

/** A creature without these applied effects. Its values come from an unsaved copy, since an effect may change any. */
function without(actor: Actor.Implementation, ids: readonly string[]): Creature {
  if (ids.length === 0) return actor.system;
  const { type, system, effects } = actor.toObject();
  const copy = new Actor.implementation({
    name: actor.name,
    type,
    system: { ...system, ledger: {} },
    items: actor.items.filter((item) => item.effects.size > 0 || item.is("armor")).map((item) => item.toObject()),
    effects: effects.filter(({ _id }) => !ids.includes(_id ?? "")),
  });
  const kept = ledgerOf(actor).state.effects.filter(({ id }) => !ids.includes(id));
  const conditions = new Set([...copy.system.conditions, ...kept.flatMap(({ statuses }) => statuses)]);
  return { ...copyOf(copy.system), conditions, stacks: actor.system.stacks, down: actor.system.down };
}

/** The applied effects of a creature that this item's would end, or renew. */
export function replacedBy(item: Usable, actor: Actor.Implementation) {
  const gained = gatherEffects(item);
  return ledgerOf(actor).state.effects.flatMap((effect) => {
    const isRenewed = gained.some(({ id }) => id === effect.id);
    return isRenewed || gained.some(({ group }) => group && group === effect.group) ? { ...effect, isRenewed } : [];
  });
}

/** A side once the item has been used on it. If it has the item's effects already, `before` is without them. */
export function bearing(side: Side, item: Usable): Side {
  const replaced = side.actor ? replacedBy(item, side.actor) : [];
  const ids = replaced.map(({ id }) => id);
  const bare = side.actor ? without(side.actor, ids) : side.before;
  const before = replaced.some(({ isRenewed }) => isRenewed) ? bare : side.before;
  return { ...side, before, after: underEffects(bare, gatherEffects(item), item.system.ends) };
}
