import * as v from "valibot";
import { ADVENTURE, type WrittenFight } from "../../src/packs/starters.ts";
import { read } from "../../src/schema/values.ts";
import { mapOf, setMap } from "../compat.ts";
import { isFresh, worldCopyOf } from "../data/world-actors.ts";
import { SYSTEM_ID } from "../utils/system.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Scene: {
      "armor-grade": {
        /** On a scene of the first adventure: the path of its map. */
        map?: string;
        fight?: WrittenFight;
      };
    };
  }
}

const PackedActor = v.object({ _id: v.string(), name: v.string(), _stats: v.object({ compendiumSource: v.string() }) });

/** Leaves out each actor that the world has from a compendium, and points its tokens and links at the world's. */
function withoutTwins(data: Adventure.ImportData): Adventure.ImportData {
  const copies = new Map<string, string>();
  const missing: NonNullable<Adventure.ImportData["toCreate"]["Actor"]> = [];
  for (const actor of data.toCreate.Actor ?? []) {
    const packed = read(PackedActor, actor);
    const copy = packed && worldCopyOf(packed._stats.compendiumSource, packed.name);
    if (packed && copy?.id && isFresh(copy)) copies.set(packed._id, copy.id);
    else missing.push(actor);
  }
  if (copies.size === 0) return data;
  const toCreate = { ...data.toCreate, Actor: missing };
  const text = JSON.stringify({ ...data, toCreate, documentCount: data.documentCount - copies.size });
  return JSON.parse([...copies].reduce((json, [packed, own]) => json.replaceAll(packed, own), text));
}

/** The pack has v13's shape, and v14 may fail to move a scene's map to where it now belongs. */
async function restoreMaps(): Promise<void> {
  for (const scene of game.scenes) {
    const map = scene.getFlag(SYSTEM_ID, "map");
    if (map && !mapOf(scene)) await setMap(scene, map);
  }
}

/** Core's importer and the greeting both come through here. Other packages' adventures are left as they are. */
export class GameAdventure extends Adventure {
  override async prepareImport(options?: Adventure.PrepareImportOptions): Promise<Adventure.ImportData> {
    const data = await super.prepareImport(options);
    return this.id === ADVENTURE.id ? withoutTwins(data) : data;
  }

  override async importContent(data: Adventure.ImportData): Promise<Adventure.ImportResult> {
    const result = await super.importContent(data);
    if (this.id === ADVENTURE.id) await restoreMaps();
    return result;
  }
}
