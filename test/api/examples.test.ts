import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cardsOf, cardText, lastNotice, onBothVersions, skirmish, target, weapon } from "../support/table.ts";

const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

onBothVersions("The API", (generation) => {
  test("does what each example in the manual says", async () => {
    const items = [weapon("Pump Shotgun", { dice: "4d4", type: "piercing" }, { attackBonus: 5 })];
    const { stage, gm, hero, raider, attack, hit, click } = await skirmish(generation, {
      items,
      raider: { armor: { class: "medium" } },
    });
    target(gm, raider);
    const left = [...examples];
    const runNext = (...faces) => {
      gm.dice(...faces);
      return stage.play(gm.globals.eval(`async (token) => {${left.shift()}}`)(hero.token(gm).object));
    };

    await runNext(1, 12, 4, 4, 3, 1, 2);
    expect([raider.health, raider.stacks]).toEqual([10, { chilled: 1 }]);
    await runNext();
    expect([raider.health, raider.stacks]).toEqual([20, {}]);
    await runNext(2, 6);
    expect([raider.health, raider.stacks, cardText(gm, cardsOf(gm).at(-1))]).toEqual([
      14,
      { distracted: 1 },
      expect.stringContaining("Live wire"),
    ]);
    await runNext(3);
    expect([raider.health, hero.stacks]).toEqual([18, { chilled: 2 }]);
    await runNext(12, 4, 1, 1, 1, 5, 1);
    const [, fire, rest] = cardsOf(gm).slice(-3);
    expect([raider.health, hero.health, hero.stacks]).toEqual([14, 20, {}]);
    expect([cardText(gm, fire), cardText(gm, rest)]).toEqual([
      expect.stringContaining("5"),
      expect.stringContaining("rest"),
    ]);
    await stage.play(gm.globals.armorGrade.heal(raider.actor(gm), 4));
    await runNext();
    expect(lastNotice(gm)).toBe("Mean damage: 3.8");
    await runNext();
    expect(lastNotice(gm)).toMatch(/^[a-z]+: \d+%$/);
    await runNext();
    expect(lastNotice(gm)).toMatch(/^[^.:]*(Raider|Scavenger)\. \w.*\.$/);

    await runNext();
    expect(left).toEqual([]);
    await hit(3);
    await attack("force", [1, 1]);
    expect(lastNotice(gm)).toBe("Raider takes 3.");
    await stage.play(raider.actor(gm).setFlag("world", "sanctuary", true));
    const vetoed = await hit(5);
    expect([raider.health, cardText(gm, vetoed)]).toEqual([15, expect.stringContaining("cancelled this")]);
    await click(gm, vetoed, "redo");
    expect(raider.health).toBe(10);
    await stage.play(hero.actor(gm).toggleStatusEffect("deafened"));
    expect((await hit(1, "force", { tab: gm })).rolls[0].formula).toBe("2d20kl");
    await stage.play(hero.actor(gm).toggleStatusEffect("charmed"));
    expect(await hit(1, "force", { tab: gm })).toBeNull();
  });

  test("tells the attack hook of the card, which carries the item's id", async () => {
    const { player, hit } = await skirmish(generation);
    const heard = [];
    player.globals.Hooks.on("armorGrade.attack", (item, card) => heard.push(item.id, card.id));
    const card = await hit(1);
    const [itemId] = heard;
    expect([heard[1], card.flags["armor-grade"].itemId, card.content]).toEqual([
      card.id,
      itemId,
      expect.stringContaining(`data-item-id="${itemId}"`),
    ]);
  });

  test("gives formulas the creature's totals", async () => {
    const { gm, raider } = await skirmish(generation, {
      raider: { armor: { class: "heavy" }, system: { abilities: { dex: 1 }, stacks: { chilled: 1 } } },
    });
    const roll = new gm.globals.Roll(
      "@abilities.dex + @evasion + @grade + @speed + @health.max",
      raider.actor(gm).getRollData(),
    );
    expect(roll.formula).toBe("1 + 11 + 5 + 25 + 20");
  });

  test("names what is wrong with a call, and posts nothing", async () => {
    const { stage, gm, raider, fire } = await skirmish(generation);
    const api = gm.globals.armorGrade;
    const token = raider.token(gm);
    const refusals = [
      [() => api.damage(token, { dice: "1d6", type: "lava" }), '"type" is wrong'],
      [() => api.damage(token, { dice: "1d6 * 2", type: "fire" }), "not dice and whole numbers"],
      [() => api.damage("Raider", { dice: "1", type: "fire" }), "must be an actor or a token"],
      [() => api.heal(undefined, 3), "must be an actor or a token"],
      [() => api.stacks(token, "soggy", 1), '"status" is wrong'],
      [() => api.attack("Item.missing000000000"), "is gone"],
      [() => fire("force", [], { mode: "lucky" }), '"mode" is wrong'],
      [() => fire("force", [], { bonus: "two" }), '"bonus" is wrong'],
    ];
    for (const [call, cause] of refusals) await expect(stage.play(call())).rejects.toThrow(cause);
    expect(cardsOf(gm)).toEqual([]);
  });
});
