import { expect, test } from "vitest";
import { sheetOf, topWindow } from "../sheets/support.ts";
import { cardsOf, cardText, drawn, effectNames, onBothVersions, skirmish, target, weapon } from "../support/table.ts";

const dodge = { name: "Dodge", type: "feature", system: { defense: { ability: "dex" } } };
const applying = (name, status, system) =>
  weapon(name, [], { action: "effect" }, { effects: [{ name, type: "onHit", statuses: [status], system }] });

onBothVersions("Conditions", (generation) => {
  async function marked(options) {
    const scene = await skirmish(generation, options);
    const mark = (creature, condition) => scene.stage.play(creature.actor(scene.gm).toggleStatusEffect(condition));
    return { ...scene, mark };
  }

  test("Prone gives each target its own advantage or disadvantage, and the card says why", async () => {
    const { stage, player, raider, attack, mark } = await marked();
    const beside = await stage.creature({ name: "Beside", token: { x: 100, y: 100 } });
    for (const creature of [raider, beside]) await mark(creature, "prone");
    const card = await attack("force", [19, 2, 2, 19, 5], { at: [raider, beside] });
    expect([raider.health, beside.health]).toEqual([20, 15]);
    expect(cardText(player, card)).toMatch(
      /Beside.*Advantage: prone, within 5 ft.*Raider.*Disadvantage: prone, beyond 5 ft/,
    );
    const both = await attack("force", [19, 1], { mode: "advantage" });
    expect([raider.health, cardText(player, both)]).toEqual([19, expect.stringContaining("The two cancel out")]);
  });

  test("the first target that is added gets the second d20 that its conditions call for", async () => {
    const { player, raider, attack, click, mark } = await marked();
    await mark(raider, "restrained");
    const card = await attack("force", [2, 5, 19], { at: [] });
    target(player, raider);
    await click(player, card, "addTargets");
    expect(raider.health).toBe(15);
  });

  test("cover stays on a token, counts beyond 5 ft, and gives way to cover that is named", async () => {
    const { stage, gm, raider, attack, mark } = await marked();
    await mark(raider, "threeQuartersCover");
    for (let shot = 0; shot < 2; shot++) await attack("force", [18, 1]);
    expect(raider.health).toBe(20);
    await attack("force", [14, 1], { cover: "none" });
    await stage.play(raider.token(gm).update({ x: 100 }));
    await attack("force", [14, 2]);
    expect(raider.health).toBe(17);
  });

  test("the API's odds count both creatures' conditions", async () => {
    const { stage, gm, hero, raider, mark } = await marked();
    const chance = async () =>
      (await stage.play(gm.globals.armorGrade.odds(hero.actor(gm).items.getName("force"), raider.token(gm)))).hit;
    await mark(raider, "blinded");
    expect(await chance()).toBeCloseTo(1 - 0.65 ** 2, 10);
    await mark(hero, "poisoned");
    await mark(raider, "halfCover");
    expect(await chance()).toBeCloseTo(0.25, 10);
  });

  test.each(["paralyzed", "down"])("a creature that is %s is asked before it acts, and has no Dodge", async (state) => {
    const { stage, table, gm, player, hero, raider, fire, attack, mark } = await marked({
      items: [dodge],
      raider: { items: [weapon("Gun", { dice: "1", type: "force" })] },
    });
    await (state === "down" ? stage.play(hero.actor(gm).modifyTokenAttribute("health", 0)) : mark(hero, state));
    const shot = await attack("Gun", [19, 19], { tab: gm, by: raider, at: [hero] });
    expect(drawn(player, shot).querySelector("[data-card-action=defend]")).toBeNull();
    for (const [answer, health] of [
      ["No", 20],
      ["Yes", 15],
    ]) {
      const card = fire("force", [19, 5]);
      await table.settle();
      expect(player.document.querySelector("dialog").textContent).toContain("Hero cannot act");
      await topWindow(stage, player).click(answer);
      expect([(await stage.play(card)) === null, raider.health]).toEqual([answer === "No", health]);
    }
  });

  test("one house rule makes them all plain markers", async () => {
    const { stage, gm, hero, raider, hit, mark } = await marked();
    await mark(hero, "paralyzed");
    await mark(raider, "restrained");
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { conditionsWork: false }));
    expect([(await hit(5)).rolls[0].formula, raider.actor(gm).system.derived.speed.total]).toEqual(["1d20", 30]);
  });

  test.each(["a flask", "the HUD"])(
    "a creature that %s has soaked catches on 3+, and dries when put out or rested",
    async (source) => {
      const { stage, gm, raider, attack, click, mark } = await marked({
        items: [applying("Soaked in fuel", "soaked", { turns: null })],
      });
      const soak = () => (source === "a flask" ? attack("Soaked in fuel", []) : mark(raider, "soaked"));
      await soak();
      await attack("fire", [19, 1, 2]);
      expect(effectNames(raider)).toEqual(["Soaked in fuel"]);
      await attack("fire", [19, 1, 3]);
      await stage.play(raider.actor(gm).passTurn());
      await click(gm, cardsOf(gm).at(-1), "putOut");
      expect(effectNames(raider)).toEqual([]);
      await click(gm, cardsOf(gm).at(-1), "undo");
      expect(effectNames(raider)).toEqual(["Burning", "Soaked in fuel"]);
      await stage.play(raider.actor(gm).rest());
      expect(effectNames(raider)).toEqual([]);
    },
  );

  test("the sheet explains a condition, and takes away one that an effect gave", async () => {
    const { stage, gm, raider, attack } = await marked({ items: [applying("Trip", "prone", { turns: 2 })] });
    await attack("Trip", []);
    const sheet = await sheetOf(stage, gm, raider.actor(gm));
    expect([sheet.control("Prone").dataset.tooltipText, sheet.all("[data-key=speed]")[0].dataset.tooltipText]).toEqual([
      expect.stringContaining("half speed"),
      "Base 30, Prone −15 = 15",
    ]);
    await sheet.click("Prone");
    expect([effectNames(raider), raider.actor(gm).system.derived.speed.total]).toEqual([[], 30]);
  });

  test("a GM passes a turn by hand outside combat, and nobody else can", async () => {
    const { stage, gm, player, hero, raider } = await marked({ raider: { system: { stacks: { corroding: 2 } } } });
    gm.dice(3);
    await (await sheetOf(stage, gm, raider.actor(gm))).click("Pass a turn: statuses tick and run out");
    expect([raider.health, raider.stacks]).toEqual([17, { corroding: 1 }]);
    await expect(stage.play(hero.actor(player).passTurn())).rejects.toThrow("Only a GM");
  });

  test("only two short rests heal between long ones, and an undone one does not count", async () => {
    const { stage, player, hero, click } = await marked({ hero: { system: { health: { value: 1, max: 40 } } } });
    const rest = async (length) => (await stage.play(hero.actor(player).rest(length)), hero.health);
    expect([await rest(), await rest()]).toEqual([11, 21]);
    await click(player, cardsOf(player).at(-1), "undo");
    expect([await rest(), await rest(), cardText(player, cardsOf(player).at(-1))]).toEqual([
      21,
      21,
      expect.stringContaining("No more short rests"),
    ]);
    await rest("long");
    await stage.play(hero.actor(player).modifyTokenAttribute("health", 1));
    expect(await rest()).toBe(11);
  });

  test("the ruler is coloured by speed as it stands, in the scene's units, and only for an owner", async () => {
    const { stage, gm, player, raider } = await marked({ raider: { system: { stacks: { chilled: 2 } } } });
    await stage.play(gm.game.scenes.contents[0].update({ grid: { distance: 1.5, units: "m" } }));
    const colour = (tab, cost, teleport = false) =>
      raider.token(tab).object.ruler._getSegmentStyle({ measurement: { cost }, actionConfig: { teleport } }).color;
    const [green, yellow, red, plain] = [0x33bc4e, 0xf1d836, 0xe72124, 0xcccccc];
    expect([6, 7.5, 12, 13.5, Infinity].map((cost) => colour(gm, cost))).toEqual([green, yellow, yellow, red, red]);
    expect([colour(player, 6), colour(gm, 6, true)]).toEqual([plain, plain]);
  });
});
