import { expect, test } from "vitest";
import { cardsOf, lastNotice, onBothVersions, shotgun, skirmish, target } from "../support/table.ts";
import { adding, sheetOf, shells, topWindow, use } from "./support.ts";

onBothVersions("a creature's sheet", (generation) => {
  async function opened(options) {
    const scene = await skirmish(generation, options);
    const actor = scene.hero.actor(scene.player);
    return { ...scene, actor, sheet: await sheetOf(scene.stage, scene.player, actor) };
  }

  test("G6: five edits under an effect leave the base stored, and the bonus on top", async () => {
    const { stage, hero, actor, sheet } = await opened({ hero: { system: { toughness: 2 } } });
    const effects = [adding("bonuses.toughness", 1), adding("speed", 5), adding("resist", "cold")];
    await stage.play(actor.createEmbeddedDocuments("ActiveEffect", effects));
    for (const level of [2, 3, 4, 5, 6]) await sheet.type("Level", String(level));
    await stage.play(sheet.root.querySelector('[name="system.resist"][value=fire]').click());
    expect(hero.stored.system).toMatchObject({ level: 6, toughness: 2, speed: 30, resist: ["fire"] });
    expect(hero.stored.system.bonuses.toughness).toBe(0);
    expect(actor.system.defense).toMatchObject({ toughness: 3, resist: ["fire", "cold"] });
    expect(["Toughness", "Speed"].map((field) => sheet.control(field).value)).toEqual(["2", "30"]);
  });

  test("a wrong value is refused by its field's name, and the old one stays", async () => {
    const { player, hero, sheet } = await opened({ items: [shells(4)] });
    const before = structuredClone(hero.stored);
    for (const [field, typed, message] of [
      ["Dexterity", "21", "Dexterity must be a whole number from -20 to 20."],
      ["Speed", "2.5", "Speed must be a whole number from 0 to 999."],
      ["Toughness", "", "Toughness must be a whole number from 0 to 999."],
      ["Level", "0x10", "Level must be a whole number from 0 to 999."],
      ["Money", "lots", "Money must be a number of 0 or more, such as 1200 or 2.5."],
      ["Maximum health", "0", "Maximum health must be a whole number from 1 to 999999."],
      ["Health", "21", "Health must be a whole number from 0 to 20."],
      ["Quantity of Shells", "-5", "Quantity of Shells must be a whole number from 0 to 999999."],
      ["Name", "  ", "Name cannot be blank."],
    ]) {
      const shown = sheet.control(field).value;
      await sheet.type(field, typed);
      expect([lastNotice(player), sheet.control(field).value]).toEqual([message, shown]);
    }
    expect(hero.stored).toEqual(before);
    await sheet.type("Money", "2.5");
    expect(hero.stored.system.money).toBe(2.5);
  });

  test("health is set or moved through the ledger, and drawn as boxes with N, or past 60 as a bar", async () => {
    const { hero, sheet, hit } = await opened();
    const boxes = (state) => sheet.all(`.ag-boxes [data-box=${state}]`).length;
    await hit(4, "necrotic", { at: [hero] });
    for (const [typed, health] of [
      ["-3", 13],
      ["+2", 15],
      ["9", 9],
    ]) {
      await sheet.type("Health", typed);
      expect(hero.health).toBe(health);
    }
    expect([boxes("clear"), boxes("marked"), sheet.text(".ag-boxes")]).toEqual([9, 7, "N N N N"]);
    await sheet.type("Maximum health", "60");
    expect([boxes("clear"), boxes("marked")]).toEqual([49, 7]);
    await sheet.type("Maximum health", "61");
    expect(sheet.all(".ag-bar, .ag-boxes").map((bar) => [bar.className, bar.getAttribute("aria-label")])).toEqual([
      ["ag-bar", "Health 50 of 61, with 4 marked N"],
    ]);
  });

  test("values explain their sums, with stacks and the penalties of superheavy armor", async () => {
    const { hero, sheet } = await opened({
      hero: { armor: { class: "superheavy" }, system: { abilities: { dex: 2 } } },
    });
    for (const count of [0, 1]) await sheet.click(`Add a stack of Chilled (now ${count})`);
    await sheet.click("Take a stack of Chilled");
    await sheet.click("Add a stack of Corroding (now 0)");
    expect(hero.stacks).toEqual({ chilled: 1, corroding: 1 });
    expect(sheet.all(".ag-value").map(({ dataset }) => dataset.tooltipText)).toEqual([
      "Armor 7, Corroding −1 = 6",
      "Base 8, Dexterity +2, Armor +1, Not proficient −2 = 9",
      "Base 0 = 0",
      "Base 30, Not proficient −5, Chilled −5 = 20",
    ]);
  });

  test("checks roll with training, and Stealth with disadvantage in heavy armor", async () => {
    const { stage, player, sheet } = await opened({ hero: { armor: { class: "heavy" } } });
    const total = () => player.game.messages.contents.at(-1).rolls[0].total;
    await sheet.type("Dexterity", "+3");
    await sheet.click("Trained in Stealth");
    player.dice(18, 4, 11);
    await stage.play(sheet.root.querySelector("[data-key=stealth]").click());
    expect(total()).toBe(9);
    await sheet.click("Dexterity check");
    expect(total()).toBe(14);
  });

  test("a weapon fires what is loaded, and shows its AP and the rounds left", async () => {
    const items = [
      shotgun({ ammo: { kind: "shell" } }),
      shells(9),
      { ...shells(2, { ap: 2, price: 5 }), name: "Darts" },
    ];
    const { player, raider, actor, sheet } = await opened({ items, raider: { armor: { class: "medium" } } });
    const row = `[data-item-id="${actor.items.getName("Shotgun").id}"]`;
    await sheet.type("Loaded in Shotgun", actor.items.getName("Darts").id);
    target(player, raider);
    player.dice(19, 1, 2, 3, 4);
    await sheet.click("Attack with Shotgun");
    expect(raider.health).toBe(11);
    expect(sheet.text(row)).toMatch(/4d4 Piercing Kinetic AP II .* 9 × Shells 1 × Darts/);
    await sheet.click("Attack options for Shotgun");
    expect([player.document.querySelectorAll(".ag-attack-dialog").length, cardsOf(player).length]).toEqual([1, 1]);
  });

  test("a feature spends its uses, and a rest brings them back and heals", async () => {
    const grit = { name: "Grit", type: "feature", system: { uses: { max: 1, recovery: "long" } } };
    const { player, hero, sheet } = await opened({ items: [grit] });
    await sheet.type("Health", "1");
    await sheet.click("Use Grit");
    await sheet.click("Short rest");
    await sheet.click("Use Grit");
    expect([hero.health, lastNotice(player)]).toEqual([6, "Grit has no uses left."]);
    await sheet.click("Long rest");
    expect([hero.health, sheet.text("[data-tab=features] .ag-supply")]).toEqual([20, "1 of 1 Long rest"]);
  });

  test("a GM rests the players' characters, or all characters if players own none", async () => {
    const { stage, gm, player, hero } = await opened({ hero: { system: { health: { value: 1, max: 20 } } } });
    const spare = await stage.creature({ type: "character", system: { health: { value: 1, max: 20 } } });
    const rest = async (length) => {
      await use(stage, gm, gm.document.querySelector("#actors")).click("Party");
      await topWindow(stage, gm).click(length);
      return [hero.health, spare.health];
    };
    expect(await rest("Short rest")).toEqual([6, 1]);
    await stage.play(hero.actor(gm).update({ ownership: { [player.game.user.id]: 0 } }));
    expect(await rest("Long rest")).toEqual([20, 20]);
    expect(player.document.querySelector("#actors").textContent).not.toContain("Party");
  });

  test("initiative joins the combat once, and says why when it cannot", async () => {
    const { stage, player, raider, sheet } = await opened({ hero: { system: { abilities: { dex: 2 } } } });
    await sheet.click("Initiative");
    expect(lastNotice(player)).toMatch(/^There is no combat/);
    await stage.combat([raider]);
    player.dice(13);
    await sheet.click("Initiative");
    await sheet.click("Initiative");
    expect(player.game.combat.turns.map(({ initiative }) => initiative)).toEqual([100, 15]);
    expect(lastNotice(player)).toBe("Hero has already rolled initiative.");
  });

  test("an item is deleted only after a yes", async () => {
    const { stage, player, actor, sheet } = await opened({ items: [shells(4)] });
    for (const [answer, kept] of [
      ["No", true],
      ["Yes", false],
    ]) {
      await sheet.click("Delete Shells");
      await topWindow(stage, player).click(answer);
      expect(Boolean(actor.items.getName("Shells"))).toBe(kept);
    }
  });

  test("an unlinked token's sheet changes that token alone", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const sheet = await sheetOf(stage, gm, raider.actor(gm));
    await sheet.type("Maximum health", "33");
    await stage.play([sheet.control("Heavy").click(), sheet.control("Heavy").click()]);
    const actors = [raider.actor(gm), gm.game.actors.get(raider.token(gm).actorId)];
    expect(actors.map(({ system, items }) => [system.health.value, system.defense.grade, items.size])).toEqual([
      [33, 5, 1],
      [20, 0, 0],
    ]);
  });

  test("an observer can turn the pages but change nothing, and a limited user sees only looks", async () => {
    const { stage, gm, player } = await skirmish(generation);
    const system = { appearance: "<p>Tall.</p>", notes: "<p>A spy.</p>" };
    const stranger = await stage.creature({ name: "Stranger", type: "character", system, items: [shotgun()] });
    await stage.play(stranger.actor(gm).update({ ownership: { default: 2 } }));
    const sheet = await sheetOf(stage, player, stranger.actor(player));
    await sheet.click("Notes");
    expect(sheet.text(".tab.active")).toContain("A spy.");
    const live = sheet.all(".window-content :is(button, input, select):not([disabled])");
    expect(new Set(live.map(({ dataset }) => dataset.action))).toEqual(new Set(["tab", "open"]));
    await stage.play(stranger.actor(gm).update({ ownership: { default: 1 } }));
    expect(sheet.text(".window-content")).toBe("Stranger Tall.");
    expect(sheet.root.innerHTML).not.toMatch(/spy|Shotgun|Health/);
  });
});
