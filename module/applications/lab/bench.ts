/** What has been put into the lab, and what the rules make of it. */
import { baselines } from "../../../src/odds/baselines.ts";
import type { OddsTarget } from "../../../src/odds/odds.ts";
import { ARMOR_CLASSES, type ArmorClass } from "../../../src/rules/armor.ts";
import { type Attack, attackRollOf } from "../../../src/rules/attack.ts";
import type { Mode } from "../../../src/rules/d20.ts";
import { damageOf } from "../../../src/rules/weapon.ts";
import { gatherAttack } from "../../attack/gather.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { t } from "../../utils/i18n.ts";
import { findDocument } from "../../utils/lookup.ts";
import { houseRules } from "../../utils/settings.ts";

const MOST = { rows: 200, columns: 25 };
/** A new creature's proficiency bonus. */
const PROFICIENCY = 2;

type Piece = Actor.Implementation | Item.Implementation;
type Ammunition = Item.OfType<"ammunition">;
type Armored = ArmorClass | Item.OfType<"armor"> | Actor.Implementation;

/** Who stands in where a weapon has no wielder, or a suit no wearer. */
export interface Assumptions {
  mode: Mode;
  byCharacter: boolean;
  abilityModifier: number;
  health: number;
}

export interface LabRow {
  key: string;
  name: string;
  attack: Attack;
}

export interface LabColumn {
  key: string;
  name: string;
  target: OddsTarget;
}

/** Asked at every drawing, since a piece can be deleted, and leave to see it taken back. */
function mayStudy(piece: Piece): boolean {
  if (piece.pack)
    return game.packs.get(piece.pack)?.visible === true && piece.testUserPermission(game.user, "OBSERVER");
  return Boolean(findDocument(piece.uuid)) && piece.testUserPermission(game.user, "OBSERVER");
}

export const isWeapon = (item: Item.Implementation): item is Usable =>
  item.is("weapon", "consumable") && item.system.action === "attack";

function attackOf(weapon: Usable, ammunition: Ammunition | null, assumed: Assumptions): Attack {
  const { system, actor } = weapon;
  const abilityModifier = actor?.system.abilities[system.ability] ?? assumed.abilityModifier;
  const bonus = actor ? 0 : abilityModifier + (system.proficient ? PROFICIENCY : 0);
  const attack = gatherAttack(weapon, { mode: assumed.mode, bonus });
  return {
    ...attack,
    ...damageOf(system, (ammunition ?? system.ammunition)?.system, { ...actor?.system.bonuses, abilityModifier }),
    roll: actor ? attack.roll : attack.roll && attackRollOf(attack.roll, assumed.byCharacter, houseRules()),
  };
}

/** An unsaved creature wears the suit, so that its mods work as they do at the table. */
const dummyIn = (suit: Item.OfType<"armor">) =>
  new Actor.implementation({ name: suit.name, type: "npc", items: [suit.toObject()], system: { worn: suit.id } });

function columnOf(key: string, armored: Armored, health: number): LabColumn {
  if (typeof armored === "string") {
    const { defense } = baselines(houseRules())[ARMOR_CLASSES.indexOf(armored)]!;
    return { key, name: t(`ArmorClass.${armored}`), target: { defense, cover: "none", health } };
  }
  const { defense, health: own } = (armored instanceof Actor ? armored : dummyIn(armored)).system;
  return {
    key,
    name: armored.name,
    target: { defense, cover: "none", health: armored instanceof Actor ? own.max : health },
  };
}

/** Why a piece was not put in: a key under `Lab.Refused`. */
export type Rebuff = "unobserved" | "useless" | "noWeaponFits" | "full";

export class Bench {
  #rows = new Map<string, { weapon: Usable; ammunition: Ammunition | null }>();
  readonly #columns = new Map<string, Armored>(ARMOR_CLASSES.map((armor) => [armor, armor]));

  add(piece: Piece): Rebuff | null {
    if (!mayStudy(piece)) return "unobserved";
    if (piece instanceof Actor || piece.is("armor")) {
      if (this.#columns.size >= MOST.columns) return "full";
      this.#columns.set(piece.uuid, piece);
      return null;
    }
    if (this.#rows.size >= MOST.rows) return "full";
    if (piece.is("ammunition")) return this.#load(piece);
    if (!isWeapon(piece)) return "useless";
    this.#rows.set(piece.uuid, { weapon: piece, ammunition: null });
    return null;
  }

  /** Ammunition gives each weapon that takes it another row, under its own. */
  #load(ammunition: Ammunition): Rebuff | null {
    const fits = ({ system }: Usable) => system.fires(ammunition);
    if (![...this.#rows.values()].some(({ weapon }) => fits(weapon))) return "noWeaponFits";
    const rows = [...this.#rows].flatMap(([key, row]) => [
      [key, row] as const,
      ...(fits(row.weapon) ? [[`${row.weapon.uuid} ${ammunition.uuid}`, { ...row, ammunition }] as const] : []),
    ]);
    this.#rows = new Map(rows);
    return null;
  }

  remove(key: string): void {
    this.#rows.delete(key);
    this.#columns.delete(key);
  }

  /** Back to no weapons and the five baselines. */
  clear(): void {
    this.#rows.clear();
    this.#columns.clear();
    for (const armor of ARMOR_CLASSES) this.#columns.set(armor, armor);
  }

  rows(assumed: Assumptions): LabRow[] {
    return [...this.#rows].flatMap(([key, { weapon, ammunition }]) => {
      if (!mayStudy(weapon) || weapon.system.action !== "attack" || (ammunition && !mayStudy(ammunition))) return [];
      const held = weapon.actor ? t("Lab.held", { weapon: weapon.name, wielder: weapon.actor.name }) : weapon.name;
      const name = ammunition ? t("Lab.loaded", { weapon: held, ammunition: ammunition.name }) : held;
      return [{ key, name, attack: attackOf(weapon, ammunition, assumed) }];
    });
  }

  columns({ health }: Assumptions): LabColumn[] {
    return [...this.#columns].flatMap(([key, armored]) =>
      typeof armored === "string" || mayStudy(armored) ? [columnOf(key, armored, health)] : [],
    );
  }
}
