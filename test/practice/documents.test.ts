import { describe, expect, test } from "vitest";
import { seatedTable } from "./probe.ts";

describe.each([13, 14])("the stand-in's documents on v%i", (generation) => {
  test("an update clamps, merges objects, replaces arrays, and carries its options to every client", async () => {
    const { table, player, actor, settled } = await seatedTable(generation);
    await settled(actor.update({ "system.scars": [1, 2] }));
    const heard = [];
    player.globals.Hooks.on("updateActor", (_actor, changed, options) => heard.push([changed.system, options.note]));
    await settled(actor.update({ "system.health": { value: -5, max: 20 }, "system.scars": [3] }, { note: "hit" }));
    expect(heard).toEqual([[{ health: { value: 0 }, scars: [3] }, "hit"]]);
    expect(table.server.read(actor.uuid).system).toMatchObject({ health: { value: 0, max: 20 }, scars: [3] });
    expect(table.errors).toEqual([]);
  });

  test("an update that changes nothing sends nothing, unless diff is off", async () => {
    const { table, actor, settled } = await seatedTable(generation);
    let writes = 0;
    table.server.onWrite(() => writes++);
    expect(await settled(actor.update({ name: "Raider" }))).toBeUndefined();
    expect(writes).toBe(0);
    expect(await settled(actor.update({ name: "Raider" }, { diff: false }))).toBe(actor);
    expect(writes).toBe(1);
  });

  test("a write that is invalid, not permitted or a duplicate changes nothing and is recorded", async () => {
    const { table, gm, player, actor, settled, takeErrors } = await seatedTable(generation);
    const before = table.server.snapshot();
    expect(await settled(actor.update({ "system.size": "huge" }))).toBeUndefined();
    await settled(actor.update({ "system.helth": 3 }));
    await settled(gm.globals.Actor.create({ name: "Truck", type: "vehicle" }));
    await expect(settled(player.game.actors.get(actor.id).update({ name: "Mine" }))).rejects.toThrow(
      "lacks permission",
    );
    const again = actor.createEmbeddedDocuments("Item", actor.toObject().items, { keepId: true });
    await expect(settled(again)).rejects.toThrow("already exists");
    expect(takeErrors()).toEqual(["validation", "schema", "subtype", "permission", "duplicate"]);
    expect(table.server.snapshot()).toEqual(before);
  });

  test("a missing member, a missing key, a failing hook and a stray rejection are recorded", async () => {
    const { table, gm, actor, takeErrors } = await seatedTable(generation);
    expect(() => actor.applyDamage).toThrow("has no Document#.applyDamage");
    expect(() => gm.globals.foundry.utils.duplicate).toThrow("has no foundry.utils.duplicate");
    gm.game.i18n.localize("ARMOR_GRADE.Nothing");
    gm.globals.Hooks.on("probe", () => JSON.parse("{"));
    gm.globals.Hooks.callAll("probe");
    void gm.globals.Promise.reject(new Error("stray"));
    await table.settle();
    expect(takeErrors()).toEqual(["missing", "missing", "language", "hook", "uncaught"]);
  });

  test("an unlinked token inherits from its actor until it changes or deletes a thing", async () => {
    const { table, actor, settled, placeTokens } = await seatedTable(generation);
    const [hurt, other] = await placeTokens(2);
    await settled(hurt.actor.update({ "system.health.value": 5 }));
    await settled(hurt.actor.items.getName("Knife").delete());
    await settled(other.actor.items.getName("Knife").createEmbeddedDocuments("ActiveEffect", [{ name: "Keen" }]));
    await settled(actor.update({ "system.health.max": 30 }));
    await settled(actor.createEmbeddedDocuments("Item", [{ name: "Vest", type: "armor" }]));
    const late = await table.join("player2");
    const look = ({ system, items }) => [
      system.health.value,
      system.health.max,
      ...items.map((item) => item.name + item.effects.size),
    ];
    for (const { globals } of [table.tabs[0], table.tabs[1], late]) {
      expect([hurt.actor, other.actor, actor].map(({ uuid }) => look(globals.fromUuidSync(uuid)))).toEqual([
        [5, 30, "Vest0"],
        [20, 30, "Knife1", "Vest0"],
        [20, 30, "Knife0", "Vest0"],
      ]);
    }
    expect(table.errors).toEqual([]);
  });

  test("an item's effect changes the prepared actor and not its source, also in a world moved to v14", async () => {
    const { table, actor, settled } = await seatedTable(generation);
    const changes = [
      { key: "system.health.max", mode: 2, value: "5" },
      { key: "system.wards", mode: 2, value: "fire" },
    ];
    await settled(actor.items.contents[0].createEmbeddedDocuments("ActiveEffect", [{ name: "Charm", changes }]));
    const moved = await seatedTable(14, { world: table.server.snapshot() });
    for (const { system, _source } of [actor, moved.gm.game.actors.get(actor.id)]) {
      expect([system.health.max, [...system.wards], _source.system.health.max]).toEqual([25, ["fire"], 20]);
    }
    expect([...table.errors, ...moved.table.errors]).toEqual([]);
  });

  test("a status toggles, and a hand-made one has an icon only on v13", async () => {
    const { gm, actor, settled, placeTokens } = await seatedTable(generation);
    await placeTokens(1);
    const icons = () => gm.document.querySelectorAll("#board .token-effect").length;
    expect((await settled(actor.toggleStatusEffect("prone"))).id).toBe("prone00000000000");
    expect([actor.statuses.has("prone"), icons()]).toEqual([true, 1]);
    expect(await settled(actor.toggleStatusEffect("prone"))).toBe(false);
    await settled(actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Own", img: "own.svg", statuses: ["own"] }]));
    expect(icons()).toBe(generation === 13 ? 1 : 0);
  });

  test("a blind roll shows its author no total, and only this version's mode setting exists", async () => {
    const { table, gm, player, settled } = await seatedTable(generation);
    const [setting, blind, absent] =
      generation === 13 ? ["rollMode", "blindroll", "messageMode"] : ["messageMode", "blind", "rollMode"];
    await player.game.settings.set("core", setting, blind);
    player.dice(3, 18, 4);
    await settled(player.globals.ui.chat.processMessage("/r 2d20kh + 1d4[fire] + -1"));
    expect([gm, player].map((tab) => tab.document.querySelector(".dice-total").textContent)).toEqual(["21", "?"]);
    expect(() => player.game.settings.get("core", absent)).toThrow("not a registered");
    expect(table.errors).toEqual([]);
  });

  test("the turn stays with its combatant when another's token is deleted", async () => {
    const { table, gm, player, settled, placeTokens } = await seatedTable(generation);
    const tokens = await placeTokens(3);
    const combatants = await settled(gm.globals.TokenDocument.createCombatants(tokens));
    const { combat } = gm.game;
    for (const [index, combatant] of combatants.entries()) await settled(combatant.update({ initiative: 10 - index }));
    await settled(combat.startCombat());
    await settled(combat.nextTurn());
    await settled(tokens[0].delete());
    expect([player.game.combat.turn, player.game.combat.combatant.tokenId]).toEqual([0, tokens[1].id]);
    expect(table.errors).toEqual([]);
    await expect(settled(player.game.combat.nextTurn())).rejects.toThrow("lacks permission");
  });
});

test("an item keeps its effects through the world's compendium, and the system's are locked", async () => {
  const { table, gm, actor, settled } = await seatedTable(14);
  const knife = actor.items.getName("Knife");
  await settled(knife.createEmbeddedDocuments("ActiveEffect", [{ name: "Keen" }]));
  const { uuid } = await settled(gm.game.packs.get("world.stash").importDocument(knife));
  const late = await table.join("gm2");
  const copy = await settled(late.globals.Item.fromDropData({ type: "Item", uuid }));
  expect(late.game.items.fromCompendium(copy)).toMatchObject({
    effects: [{ name: "Keen" }],
    _stats: { compendiumSource: uuid },
  });
  await expect(settled(gm.game.packs.get("armor-grade.weapons").importDocument(knife))).rejects.toThrow("locked");
  expect(table.errors).toEqual([]);
});
