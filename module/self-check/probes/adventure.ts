import { ADVENTURE } from "../../../src/packs/starters.ts";
import { mapOf } from "../../compat.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { type Batch, present, same } from "../check.ts";

export const ADVENTURE_PROBES: Batch = {
  /** Imports a copy with sandbox ids, so that an adventure already in the world is not overwritten. */
  async adventure(sandbox) {
    const packed: unknown = await game.packs.get(`${SYSTEM_ID}.adventure`)?.getDocument(ADVENTURE.id);
    const adventure = present(packed instanceof Adventure ? packed : null, "Adventure");
    const { toCreate, toUpdate } = await adventure.prepareImport();
    const source = present(
      [...(toCreate.Scene ?? []), ...(toUpdate.Scene ?? [])].find(({ _id }) => _id === ADVENTURE.firstScene),
      "Scene",
    );
    const actors = [...(toCreate.Actor ?? []), ...(toUpdate.Actor ?? [])];
    const copies = { Actor: actors.map((actor) => ({ ...actor, folder: null })), Scene: [{ ...source, folder: null }] };
    const ids = new Map([source, ...actors].map(({ _id }) => [_id, sandbox.newId()]));
    const renamed: typeof toCreate = JSON.parse(JSON.stringify(copies), (_key, value) => ids.get(value) ?? value);
    await adventure.importContent({ toCreate: renamed, toUpdate: {}, documentCount: ids.size });
    const scene = present(game.scenes.get(ids.get(ADVENTURE.firstScene) ?? ""), "Scene");
    const objects = scene.tokens.filter(({ actor, sort }) => Boolean(actor?.system.isObject) && sort < 0);
    const armed = scene.tokens.filter(({ actor }) => actor?.type === "npc" && actor.items.size > 0);
    same([scene.walls.size > 0, scene.tokens.size, armed.length, objects.length], [true, 23, 11, 12]);
    same(mapOf(scene), `systems/${SYSTEM_ID}/maps/road-map.svg`);
    // Adjusting the fight needs the scene's flag to name the imported actors.
    const written = scene.getFlag(SYSTEM_ID, "fight")?.cast ?? [];
    same(written.filter(({ actorId }) => armed.some((token) => token.actorId === actorId)).length, 10);
    same(armed.filter(({ actor }) => actor?.system.merchant.sells).length, 1);
  },
};
