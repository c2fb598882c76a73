import { expect, test } from "vitest";
import { cardText, onBothVersions, skirmish } from "../support/table.ts";

onBothVersions("A creature's tokens", (generation) => {
  test("a token that is linked after a hit leaves its card readable, and later hits still apply", async () => {
    const { stage, gm, hero, raider, hit } = await skirmish(generation);
    const card = await hit(5);
    await stage.play(raider.token(gm).update({ actorLink: true }));
    gm.close();
    const next = await stage.join("gm");
    expect(cardText(next, card)).toContain("Raider");
    await hit(3, "force", { at: [hero] });
    expect([hero.health, next.notices]).toEqual([17, []]);
  });

  test("a preview of a token does not speak for its actor", async () => {
    const { stage, gm, player, hero, hit } = await skirmish(generation);
    const first = hero.token(player);
    const { TokenDocument } = player.globals;
    const preview = new TokenDocument({ ...first.toObject(), name: "Preview" }, { parent: first.parent });
    await stage.place(preview.actorId, { name: "Placed", actorLink: true });
    await stage.play(hero.token(gm).delete());
    expect((await hit(5)).speaker.alias).toBe("Placed");
  });

  test("an actor of a type that is not the system's is passed over", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation);
    await stage.play(gm.globals.Actor.create({ name: "Crate", type: "base" }));
    gm.close();
    const next = await stage.join("gm");
    await hit(5);
    expect([raider.health, next.notices]).toEqual([15, []]);
  });

  test("roll data has the values as effects leave them", async () => {
    const { stage, gm, hero } = await skirmish(generation);
    const changes = [{ key: "system.bonuses.speed", mode: 2, value: "5" }];
    await stage.play(hero.actor(gm).createEmbeddedDocuments("ActiveEffect", [{ name: "Haste", changes }]));
    expect(hero.actor(gm).getRollData()).toMatchObject({ speed: 35, grade: 0, abilities: { dex: 0 } });
  });
});
