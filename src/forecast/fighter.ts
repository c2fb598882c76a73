/** A creature with all that it brings to a fight, as plain data. */
import type { State } from "../ledger/change.ts";
import type { Ability, Creature } from "../rules/creature.ts";
import { type Limited, usesLeftOf } from "../rules/supplies.ts";
import { merged } from "../rules/tables.ts";
import type { Reach } from "../rules/weapon.ts";
import type { AmmunitionData, FeatureData, WeaponData } from "../schema/documents.ts";
import type { EffectChange } from "../schema/effect-changes.ts";
import type { AppliedEffect } from "../schema/values.ts";

/** An item with a count of uses or rounds that a fight spends. `left` is Infinity if there is no limit. */
export interface Supply {
  /** The item's id. */
  id: string;
  name: string;
  left: number;
  /** For uses that come back during a fight: how many, and after how many rounds. */
  recharge?: { max: number; every: number };
}

/** What a weapon or a consumable refers to outside its own data. Whoever makes a fighter looks these up. */
interface References {
  /** The ability of the check that it asks for, if that is of a skill which the GM has added or changed. */
  checkAbility?: Ability;
  /** Its `flags["armor-grade"].sourceId`: the UUID by which a feature's `grants` names it. */
  sourceId?: string;
  /**
   * One entry for each row of `system.places` whose actor is a creature, and none for an object. These fighters' own
   * items are given no `creatures`, so that a creature which places itself cannot do so without end.
   */
  creatures?: { fighter: Fighter; count: number }[];
}

/** A weapon or a consumable. */
export interface Weapon extends Supply, References {
  type: "weapon" | "consumable";
  system: Omit<WeaponData, "description">;
  effects: AppliedEffect[];
}

/** What a talent brings, from which the forecast tells whether it plays all of it. */
export interface Talent {
  name: string;
  changes: readonly EffectChange[];
  grants: readonly string[];
  /** It is an Active Defense, or gives an armor proficiency. */
  hasOtherUse: boolean;
}

/** Whether an item does anything besides placing. A row of `places` may be blank, until an actor is dropped on it. */
export function actsOnTargets({ system, effects }: Weapon): boolean {
  const { action, parts, healing, places, ends } = system;
  if (action === "attack") return parts.length + effects.length > 0 || !places.some(({ uuid }) => uuid);
  return action === "heal" ? Boolean(healing) : effects.length > 0 || Boolean(ends);
}

/** All that a fighter carries of one ammunition, in however many stacks. */
export interface Rounds extends Supply {
  system: Pick<AmmunitionData, "kind" | "ap" | "element" | "potency" | "price" | "quantity">;
}

interface ActiveDefense extends Supply {
  check: { ability: Ability; trained: boolean };
  against: Reach | "";
}

export interface Fighter {
  name: string;
  /** Identifies the actor that it was made from, which decides its squad. Null if it was written down as values. */
  baseActor: string | null;
  /** Its values with its suit, its mods and its lasting effects. Stacks and timed effects are in `state`. */
  creature: Creature;
  /** Its maximum health, before what effects add as a share of it. */
  max: number;
  state: State;
  /** Its combat has already brought it to half health, so what fires at that has fired. */
  isPastHalf?: boolean;
  /** The ids of its trained skills. */
  skills: readonly string[];
  /** Its token's larger side, in squares, which decides whom it can shove. It is 1 if left out. */
  size?: number;
  talents: Talent[];
  weapons: Weapon[];
  rounds: Rounds[];
  activeDefenses: ActiveDefense[];
}

/** The fields of an item that the simulator reads. */
export type Carried = { id: string; name: string; effects: AppliedEffect[] } & (
  | ({ type: "weapon" | "consumable"; system: WeaponData } & References)
  | { type: "ammunition"; system: AmmunitionData }
  // `changes` are those of the feature's own effects that are switched on and transfer to its owner.
  | { type: "feature"; system: FeatureData; changes?: readonly EffectChange[] }
  | { type: "armor" | "mod" | "gear" }
);

function supplyOf(item: Carried & Limited): Supply {
  const { max, recovery, every } = item.system.uses;
  const supply = { id: item.id, name: item.name, left: usesLeftOf(item) ?? Infinity };
  const recharges = recovery === "round" && max !== null && item.type !== "consumable";
  return recharges ? merged(supply, { recharge: { max, every } }) : supply;
}

/** The items that matter in a fight, sorted by what they are for. */
export function kitOf(items: readonly Carried[]): Pick<Fighter, "weapons" | "rounds" | "activeDefenses" | "talents"> {
  const kit: ReturnType<typeof kitOf> = { weapons: [], rounds: [], activeDefenses: [], talents: [] };
  for (const item of items) {
    if (item.type === "ammunition") {
      const { kind, ap, element, potency, price, quantity } = item.system;
      const system = { kind, ap, element, potency, price, quantity };
      kit.rounds.push({ id: item.id, name: item.name, left: quantity, system });
    } else if (item.type === "feature") {
      const { ability, trained, against } = item.system.defense;
      if (ability) kit.activeDefenses.push(merged(supplyOf(item), { check: { ability, trained }, against }));
      const { kind, grants, armorProficiencies } = item.system;
      const hasOtherUse = Boolean(ability) || [...armorProficiencies].length > 0;
      if (kind === "talent")
        kit.talents.push({ name: item.name, changes: item.changes ?? [], grants: [...grants], hasOtherUse });
    } else if ((item.type === "weapon" || item.type === "consumable") && item.system.quantity > 0) {
      const { description: _description, ...system } = item.system;
      kit.weapons.push(
        merged(supplyOf(item), {
          type: item.type,
          system,
          effects: item.effects,
          checkAbility: item.checkAbility,
          sourceId: item.sourceId,
          creatures: item.creatures,
        }),
      );
    }
  }
  return kit;
}
