import { describe, expect, test } from "vitest";
import { seatedTable } from "./probe.ts";

describe.each([13, 14])("keys in an update, on v%i", (generation) => {
  const deleting = ({ globals }, key) => (generation === 14 ? { [key]: globals._del } : { [`-=${key}`]: null });
  const write = (actor, world, options) => actor.update({ flags: { world } }, options);

  async function withToken(options) {
    const scene = await seatedTable(generation, options);
    const [token] = await scene.placeTokens(1);
    return { ...scene, token, own: token.actor };
  }

  test("two clients that add different keys both keep theirs; under one key the later string wins", async () => {
    const { table, actor, own, settled } = await withToken({ latency: () => 20 });
    const other = await table.join("gm2");
    for (const each of [actor, own]) {
      const there = other.globals.fromUuidSync(each.uuid);
      const tag = each.isToken ? "t" : "a";
      await settled(
        Promise.all([
          write(each, { [tag]: { one: "1", same: "x" } }),
          write(there, { [tag]: { two: "2", same: "y" } }),
        ]),
      );
      expect(table.server.read(each.uuid).flags.world[tag]).toEqual({ one: "1", two: "2", same: "y" });
    }
  });

  test("a token sees its actor's later keys, deletes its own, and cannot delete those that it inherits", async () => {
    const { table, gm, actor, own, token, settled } = await withToken();
    await settled(write(own, { mine: "1", gone: "2" }));
    await settled(write(actor, { later: "3" }));
    await settled(write(own, { ...deleting(gm, "gone"), ...deleting(gm, "later") }));
    expect([own.flags.world, token.toObject().delta.flags.world]).toEqual([{ mine: "1", later: "3" }, { mine: "1" }]);
    await settled(write(own, { later: "3" }));
    expect(token.toObject().delta.flags.world).toEqual({ mine: "1" });
    await settled(write(own, { later: "3" }, { diff: false }));
    expect([token.toObject().delta.flags.world, table.errors]).toEqual([{ mine: "1", later: "3" }, []]);
  });

  test("each version has its own way to delete a key", async () => {
    const { gm, actor, settled, takeErrors } = await withToken();
    await settled(write(actor, { "-=any": null }));
    expect([takeErrors(), "_del" in gm.globals]).toEqual(generation === 14 ? [["schema"], true] : [[], false]);
  });

  test("_preUpdate sees an update before its diff, and on v14 after its cleaning; noHook and a delta's write skip different steps", async () => {
    const { gm, actor, own, token, settled } = await withToken();
    const seen = [];
    gm.globals.Actor.prototype._preUpdate = async (changed) => void seen.push(changed.system.health.value);
    gm.globals.Hooks.on("preUpdateActor", () => void seen.push("hook"));
    await settled(actor.update({ "system.health.value": "20" }));
    await settled(own.update({ "system.health.value": 7 }, { noHook: true }));
    await settled(token.update({ delta: { system: { health: { value: 6 } } } }));
    await settled(token.delta.update({ "system.health.value": 5 }));
    expect([seen, own.system.health.value]).toEqual([[generation === 14 ? 20 : "20", "hook", 7], 5]);
  });

  test("a write in flight at a drop may be lost, and is never answered", async () => {
    const { table, gm, actor } = await withToken({ latency: () => 20 });
    const answered = [];
    for (const losesSent of [false, true]) {
      void write(actor, { [losesSent ? "lost" : "kept"]: "1" }).then(() => answered.push(losesSent));
      await table.advance(5);
      gm.disconnect({ losesSent });
      gm.reconnect();
      await table.settle();
    }
    expect([table.server.read(actor.uuid).flags.world, actor.flags, answered]).toEqual([{ kept: "1" }, {}, []]);
  });
});
