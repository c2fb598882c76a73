import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { RequestSchema } from "../../src/cards/request.ts";
import { cardsOf, cardText, drawn, onBothVersions, skirmish } from "../support/table.ts";

test("every file of a kind is in the list of kinds", () => {
  const listed = RequestSchema.options.map(({ entries }) => entries.kind.literal);
  const files = readdirSync("src/cards/kinds").map((file) =>
    file.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()),
  );
  expect(files.sort()).toEqual(listed.map((kind) => `${kind}.ts`).sort());
});

onBothVersions("A card's kind", (generation) => {
  const TRAP = { flat: 8, type: "force", check: { name: "dex", difficulty: 10 } };

  async function confirmed() {
    const scene = await skirmish(generation);
    const { stage, gm } = scene;
    await stage.play(gm.game.settings.set("armor-grade", "confirmation", "all"));
    const spring = (...targets) =>
      stage.play(
        gm.globals.armorGrade.damage(
          targets.map((each) => each.token(gm)),
          TRAP,
        ),
      );
    return { ...scene, spring };
  }

  test.each([
    ["apply", 16],
    ["dismiss", 20],
  ])(
    "where hits are confirmed, a trap keeps the player's check and waits for the GM to %s it",
    async (action, health) => {
      const { gm, player, hero, click, spring } = await confirmed();
      const card = await spring(hero);
      player.dice(15);
      await click(player, card, "rollCheck");
      expect([hero.health, drawn(player, card).querySelector("[data-card-action=rollCheck]")]).toEqual([20, null]);
      expect(cardText(player, card)).toMatch(/Passed.*4 damage.*Waiting for a GM/);
      gm.dice(1);
      await click(gm, card, action);
      expect(hero.health).toBe(health);
    },
  );

  test("a trap that the GM has confirmed for its NPCs needs no second confirmation for a player's check", async () => {
    const { gm, player, hero, raider, click, spring } = await confirmed();
    const card = await spring(hero, raider);
    expect(raider.health).toBe(20);
    gm.dice(1);
    await click(gm, card, "apply");
    player.dice(1);
    await click(player, card, "rollCheck");
    expect([hero.health, raider.health]).toEqual([12, 12]);
  });

  test.each(["hazard", "heal", "volley", "nonsense"])("an attack that calls itself a %s does nothing", async (kind) => {
    const { stage, gm, player, raider, hit } = await skirmish(generation);
    const data = (await hit(8)).toObject();
    data.system.request.kind = kind;
    await stage.play(player.globals.ChatMessage.create(data));
    expect([raider.health, cardText(gm, cardsOf(gm).at(-1))]).toEqual([12, expect.stringContaining("cannot be read")]);
  });

  test("a player cannot add a target to a rest", async () => {
    const { stage, player, hero, raider, hit } = await skirmish(generation);
    const { targets } = (await hit(8)).system.request;
    await stage.play(hero.actor(player).rest("long"));
    const data = cardsOf(player).at(-1).toObject();
    await stage.play(player.globals.ChatMessage.create({ ...data, system: { ...data.system, added: targets } }));
    expect(raider.health).toBe(12);
  });
});
