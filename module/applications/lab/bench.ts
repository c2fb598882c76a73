/** What has been put into the lab, and what the rules make of it. */
import { baselines } from "../../../src/odds/baselines.ts";
import type { OddsTarget } from "../../../src/odds/odds.ts";
import { ARMOR_CLASSES, type ArmorClass } from "../../../src/rules/armor.ts";
import type { Attack } from "../../../src/rules/attack.ts";
import { exposureOf } from "../../../src/rules/conditions.ts";
import { ABILITIES, type Creature, PLAIN_CREATURE } from "../../../src/rules/creature.ts";
import type { Mode } from "../../../src/rules/d20.ts";
import { tableOf } from "../../../src/rules/tables.ts";
import { reachOf } from "../../../src/rules/weapon.ts";
import { oddsTargetOf } from "../../attack/check.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { triedOn } from "../../inventory/try-on.ts";
import { t } from "../../utils/i18n.ts";
import { findDocument } from "../../utils/lookup.ts";
import { houseRules } from "../../utils/settings.ts";

const MOST = { rows: 200, columns: 25 };

const DISTANCES = ["near", "far"] as const;
type Distance = (typeof DISTANCES)[number];

/** Anything that can be dropped into the lab. */
export type Piece = Actor.Implementation | Item.Implementation;
type Ammunition = Item.OfType<"ammunition">;
type Armored = ArmorClass | Item.OfType<"armor"> | Actor.Implementation;

/** The values to use for a weapon that has no wielder, and for a suit that has no wearer. */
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
  /** The lab measures no distance. A melee attack and a blast count as from within 5 ft, and any other as from beyond. */
  distance: Distance;
}

export interface LabColumn {
  key: string;
  name: string;
  /** Conditions give advantage and cover by the attack's distance. */
  targets: Record<Distance, OddsTarget>;
}

/** Checked at every render, since a document can be deleted, or the user's permission to observe it withdrawn. */
function mayStudy(piece: Piece): boolean {
  if (piece.pack)
    return game.packs.get(piece.pack)?.visible === true && piece.testUserPermission(game.user, "OBSERVER");
  return Boolean(findDocument(piece.uuid)) && piece.testUserPermission(game.user, "OBSERVER");
}

const attacks = ({ system }: Usable) => system.action === "attack" && !system.isDormant;

export const isWeapon = (item: Item.Implementation): item is Usable => item.is("weapon", "consumable") && attacks(item);

/** Wields the weapons that nobody holds: a new creature with the assumed modifier in every ability. */
const standInFor = ({ byCharacter, abilityModifier }: Assumptions): Creature => ({
  ...PLAIN_CREATURE,
  isCharacter: byCharacter,
  abilities: tableOf(ABILITIES, () => abilityModifier),
});

function columnOf(key: string, armored: Armored, health: number): LabColumn {
  const rules = houseRules();
  if (typeof armored === "string") {
    const { defense } = baselines(rules)[ARMOR_CLASSES.indexOf(armored)]!;
    const target: OddsTarget = { defense, cover: "none", health };
    return { key, name: t(`ArmorClass.${armored}`), targets: tableOf(DISTANCES, () => target) };
  }
  const wearer = armored instanceof Actor ? armored : triedOn(armored);
  const targets = tableOf(DISTANCES, (distance) => ({
    ...oddsTargetOf(wearer, exposureOf(wearer.system, distance === "near", rules)),
    health: armored instanceof Actor ? wearer.system.health.max : health,
  }));
  return { key, name: armored.name, targets };
}

/** Why a piece was not put in: a key under `Lab.Refused`. */
export type LabRefusal = "unobserved" | "useless" | "noWeaponFits" | "full";

export class Bench {
  #rows = new Map<string, { weapon: Usable; ammunition: Ammunition | null }>();
  readonly #columns = new Map<string, Armored>(ARMOR_CLASSES.map((armor) => [armor, armor]));

  add(piece: Piece): LabRefusal | null {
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

  /** Adds a row with this ammunition below each weapon that fires it. */
  #load(ammunition: Ammunition): LabRefusal | null {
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
      if (!mayStudy(weapon) || !attacks(weapon) || (ammunition && !mayStudy(ammunition))) return [];
      const held = weapon.actor ? t("Lab.held", { weapon: weapon.name, wielder: weapon.actor.name }) : weapon.name;
      const name = ammunition ? t("Lab.loaded", { weapon: held, ammunition: ammunition.name }) : held;
      const choices = { mode: assumed.mode, ...(ammunition && { ammunition: ammunition.system }) };
      const isNear = weapon.system.area?.shape === "blast" || reachOf(weapon.system) === "melee";
      const attack = weapon.system.attack(choices, standInFor(assumed));
      return [{ key, name, attack, distance: isNear ? "near" : "far" }];
    });
  }

  columns({ health }: Assumptions): LabColumn[] {
    return [...this.#columns].flatMap(([key, armored]) =>
      typeof armored === "string" || mayStudy(armored) ? [columnOf(key, armored, health)] : [],
    );
  }
}
