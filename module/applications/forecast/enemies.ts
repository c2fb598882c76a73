/** The enemies that a search can draw on, and the folders that they are in. */
import { isUsualEnemy } from "../../../src/forecast/search/wishes.ts";
import { idOf } from "../../../src/packs/ids.ts";
import { rankOf } from "../../data/ranks.ts";
import { isCopyOf } from "../../data/world-actors.ts";
import { t } from "../../utils/i18n.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { isEnemy, isOutOfFight } from "./fighters.ts";

type Creature = Actor.Implementation;

/** The keys of the folders of the compendium of enemies. Their ids are made from these. */
const PACK_FOLDERS = ["rabble", "soldiers", "creatures", "bosses", "minions"] as const;

interface Pool {
  key: string;
  name: string;
  actors: Creature[];
}

async function packedEnemies(): Promise<Creature[]> {
  const documents: readonly unknown[] = (await game.packs.get(`${SYSTEM_ID}.enemies`)?.getDocuments()) ?? [];
  const actors = documents.filter((each): each is Creature => each instanceof Actor.implementation);
  // A compendium gives its documents in no fixed order, and one seed should always give the same fights.
  return actors.filter(isEnemy).sort((one, other) => one.name.localeCompare(other.name, "en"));
}

/** A folder and those that it is in, the outermost first. */
const pathTo = (folder: Folder.Implementation | null): Folder.Implementation[] =>
  folder ? [...pathTo(folder.folder), folder] : [];

/** The world's folders that hold any of these actors, directly or in a subfolder. */
function foldersOf(actors: readonly Creature[]): Pool[] {
  const pools = new Map<Folder.Implementation, Pool>();
  for (const actor of actors) {
    for (const folder of pathTo(actor.folder)) {
      const names = pathTo(folder).map(({ name }) => name);
      const pool = pools.get(folder) ?? { key: `Folder.${folder.id}`, name: names.join(" / "), actors: [] };
      pool.actors.push(actor);
      pools.set(folder, pool);
    }
  }
  return [...pools.values()].sort((one, other) => one.name.localeCompare(other.name));
}

/** A turret's actor is imported when a player places one, and does not become an enemy by that. */
function isPartysGear(actor: Creature): boolean {
  return game.packs.get(`${SYSTEM_ID}.objects`)?.index.some(({ uuid }) => isCopyOf(uuid, actor)) ?? false;
}

class Enemies {
  readonly #packed: Creature[];
  readonly #world = game.actors.filter((actor) => isEnemy(actor) && !isOutOfFight(actor) && !isPartysGear(actor));

  /** `packed` is the compendium's enemies. */
  constructor(packed: Creature[]) {
    this.#packed = packed;
  }

  /** What a search draws on unasked. A boss's minions are left out, and so are the world's imports of them. */
  get usual(): Creature[] {
    const isMinion = (actor: Creature) => rankOf(actor) && this.#packed.some(({ uuid }) => isCopyOf(uuid, actor));
    return [...this.#packed.filter(isUsualEnemy), ...this.#world.filter((actor) => !isMinion(actor))];
  }

  /** The smaller pools that hold an enemy, as the groups of a list. */
  get groups(): { group: string; pools: Pool[] }[] {
    const packFolders = PACK_FOLDERS.map((key) => {
      const id = idOf(`folder.${key}`);
      return {
        key,
        name: t(`Builds.Folder.${key}`),
        actors: this.#packed.filter(({ _source }) => _source.folder === id),
      };
    });
    const world = { key: "world", name: t("Builds.worldEnemies"), actors: this.#world };
    const compendium = {
      key: "compendium",
      name: t("Builds.packedEnemies"),
      actors: this.#packed.filter(isUsualEnemy),
    };
    return [
      { group: t("Forecast.world"), pools: [world, ...foldersOf(this.#world)] },
      { group: t("Forecast.compendium"), pools: [compendium, ...packFolders] },
    ]
      .map(({ group, pools }) => ({ group, pools: pools.filter(({ actors }) => actors.length > 0) }))
      .filter(({ pools }) => pools.length > 0);
  }

  /** The enemies of the pool with this key. For a blank key, or a folder that is gone, they are the usual ones. */
  in(key: string): Creature[] {
    return this.groups.flatMap(({ pools }) => pools).find((pool) => pool.key === key)?.actors ?? this.usual;
  }
}

let packed: Creature[] | undefined;

/** The compendium's index does not say enough of an enemy, so its documents are read, once. */
export const compendiumEnemies = async () => (packed ??= await packedEnemies());

export const knownEnemies = async () => new Enemies(await compendiumEnemies());
