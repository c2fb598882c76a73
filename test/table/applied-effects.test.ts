import { expect, test } from "vitest";
import { effectNames, fight, onBothVersions, weapon } from "../support/table.ts";

onBothVersions("An ability's own effect", (generation) => {
  const changes = [
    { key: "system.bonuses.attack", mode: 2, value: "-2" },
    { key: "name", mode: 5, value: "Renamed" },
  ];
  const fear = {
    name: "Dread",
    type: "onHit",
    statuses: ["frightened", "dead"],
    changes,
    system: { trigger: "wound", turns: 2 },
    flags: { macro: { run: "x" } },
  };
  const scream = weapon("Scream", { dice: "1d6", type: "thunder" }, { kind: "power" }, { effects: [fear] });
  const dread = (generation) =>
    fight(generation, {}, { items: [scream], alone: true, raider: { system: { toughness: 1 } } });

  test("comes with a Wound, changes only the system's fields, and ends on time", async () => {
    const { gm, hero, raider, attack, step } = await dread(generation);
    await step("startCombat");
    await attack("Scream", [19, 1]);
    expect(effectNames(raider)).toEqual([]);
    await attack("Scream", [19, 2]);
    await attack("Scream", [19, 2]);
    const actor = raider.actor(gm);
    expect([effectNames(raider), actor.name, actor.system.bonuses.attack]).toEqual([["Dread"], "Raider", -2]);
    expect([actor.statuses.has("frightened"), actor.statuses.has("dead"), raider.stored.effects[0].flags]).toEqual([
      true,
      false,
      {},
    ]);
    expect(hero.actor(gm).system.bonuses.attack).toBe(0);
    // The turn in which it was gained does not count.
    await step();
    await step();
    expect(effectNames(raider)).toEqual(["Dread"]);
    await step();
    expect([effectNames(raider), raider.actor(gm).system.bonuses.attack]).toEqual([[], 0]);
  });

  test("stays on a copy of the token", async () => {
    const { stage, gm, raider, attack } = await dread(generation);
    await attack("Scream", [19, 2]);
    const { _id, ...data } = raider.token(gm).toObject();
    expect(effectNames(await stage.place(data.actorId, data))).toEqual(["Dread"]);
  });

  test("is undone and redone with its hit, and stays gone once removed by hand", async () => {
    const { stage, gm, raider, attack, hit, click } = await dread(generation);
    const card = await attack("Scream", [19, 2]);
    await click(gm, card, "undo");
    expect(effectNames(raider)).toEqual([]);
    await click(gm, card, "redo");
    expect(effectNames(raider)).toEqual(["Dread"]);
    await stage.play(raider.actor(gm).effects.contents[0].delete());
    await hit(3);
    expect(effectNames(raider)).toEqual([]);
  });
});
