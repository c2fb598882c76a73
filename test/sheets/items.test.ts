import { expect, test } from "vitest";
import { lastNotice, onBothVersions, openStage, shotgun, skirmish } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { sheetOf, suit, topWindow, worldItem } from "./support.ts";

onBothVersions("the sheets of items and effects", (generation) => {
  async function opened(data) {
    const stage = await openStage(generation);
    const item = await worldItem(stage, data);
    return { stage, gm: stage.gm, item, sheet: await sheetOf(stage, stage.gm, item) };
  }

  test("an open editor keeps its draft through a render, and saves it", async () => {
    const { stage, item, sheet } = await opened(shotgun());
    const editor = (part) => sheet.root.querySelector(`prose-mirror ${part}`);
    editor(".toggle").click();
    editor("textarea").value = "<p>Loud.</p>";
    await stage.play(item.update({ name: "Boomstick" }));
    editor("button").click();
    await stage.table.settle();
    expect([item.system.description, editor(".editor-content").textContent]).toEqual(["<p>Loud.</p>", "Loud."]);
  });

  test("choosing a class fills in its baseline, and only heavy classes can be powered", async () => {
    const { stage, gm, item, sheet } = await opened(suit("Hide", "light", { grade: 9, slots: { utility: 1 } }));
    const shown = () =>
      ["Grade", "Evasion", "Elemental slots", "Utility slots"].map((name) => sheet.control(name).value);
    expect([shown(), sheet.text().includes("Powered")]).toEqual([["9", "4", "2", "1"], false]);
    // K9: a suit's own values are given up only after a question.
    await sheet.type("Class", "medium");
    await topWindow(stage, gm).click("No");
    expect([shown(), sheet.control("Class").value]).toEqual([["9", "4", "2", "1"], "light"]);
    await sheet.type("Class", "heavy");
    await topWindow(stage, gm).click("Yes");
    await sheet.click("Powered");
    expect(shown()).toEqual(["5", "2", "5", "3"]);
    expect(item.toObject().system).toMatchObject({ grade: null, slots: { utility: null }, powered: true });
    await sheet.type("Grade", "6");
    expect(item.system.suit.grade).toBe(6);
    await sheet.type("Grade", "");
    expect([item.system.grade, shown()[0]]).toEqual([null, "5"]);
  });

  test("damage parts are added, edited and removed", async () => {
    const { item, sheet } = await opened(shotgun());
    await sheet.click("Add a damage part");
    await sheet.type("Dice of part 1", "d10");
    await sheet.type("Dice of part 2", "2D6+1");
    await sheet.type("Type of part 2", "acid");
    await sheet.type("Acid X of part 2", "2");
    await sheet.type("Delivery of part 2", "kinetic");
    expect(sheet.text(".ag-tags")).toBe("1d10 Piercing Kinetic 2d6 + 1 Acid 2 Kinetic");
    await sheet.click("Remove part 1");
    expect(item.toObject().system.parts).toMatchObject([{ dice: "2D6+1", type: "acid", potency: 2 }]);
    for (const [choice, stored] of [
      ["false", false],
      ["true", true],
      ["", null],
    ]) {
      await sheet.type("Ability to damage", choice);
      expect([item.system.addsAbility, sheet.control("Ability to damage").value]).toEqual([stored, choice]);
    }
  });

  test("a bad formula is refused where it is typed, with the reason, and the old one stays", async () => {
    const { gm, item, sheet } = await opened(shotgun());
    await sheet.click("Add a damage part");
    const before = item.toObject().system;
    for (const [typed, reason] of [
      ["2d6 + fire", '"2d6 + fire" is not dice and whole numbers, such as d10 or 2d6 + 1.'],
      ["201d4", '"201d4" has more than 200 dice.'],
      ["1d101", '"1d101" has a die of more than 100 faces.'],
      ["200d4", "An attack can have at most 200 dice in all."],
    ]) {
      await sheet.type("Dice of part 1", typed);
      expect([lastNotice(gm), sheet.control("Dice of part 1").value]).toEqual([`Dice of part 1: ${reason}`, "4d4"]);
    }
    await sheet.type("Flat bonus of part 2", "1.5");
    expect(lastNotice(gm)).toMatch(/^Flat bonus of part 2 must be a whole number/);
    expect(item.toObject().system).toEqual(before);
    await sheet.type("When used", "heal");
    await sheet.type("Healing", "some");
    expect([lastNotice(gm), item.system.healing]).toEqual([expect.stringMatching(/^Healing: "some"/), ""]);
  });

  test("every text field of every type of item names itself when it refuses, and stores what it accepts", async () => {
    const stage = await openStage(generation);
    for (const type of Object.keys(stage.gm.game.system.documentTypes.Item)) {
      const item = await worldItem(stage, { name: "Thing", type });
      const sheet = await sheetOf(stage, stage.gm, item);
      const labels = sheet.all("[data-kind=number] input").map((input) => input.getAttribute("aria-label"));
      expect(labels.length, type).toBeGreaterThan(0);
      for (const label of labels) {
        await sheet.type(label, "2");
        await sheet.type(label, "-1000");
        expect(lastNotice(stage.gm)).toMatch(new RegExp(`^${label} must be a`));
        expect(stage.gm.globals.foundry.utils.getProperty(item.toObject(), sheet.control(label).name)).toBe(2);
      }
    }
  });

  test("an effect made on a weapon's sheet goes to the target, whose sheet counts its turns", async () => {
    const { stage, gm, player, hero, raider, hit } = await skirmish(generation);
    await (
      await sheetOf(stage, player, hero.actor(player).items.getName("force"))
    ).click("Add an effect on the target");
    const effect = topWindow(stage, player);
    await effect.type("Name", "Dread");
    await effect.type("Turns", "2");
    await effect.click("Frightened");
    await effect.click("Add a change");
    await effect.type("Subject of change 1", "system.bonuses.evasion");
    await effect.type("Value of change 1", "-2");
    await effect.type("Value of change 1", "much");
    expect(lastNotice(player)).toMatch(/^Value of change 1 must be a whole number/);
    await hit(3);
    expect([hero, raider].map((creature) => creature.actor(gm).system.defense.evasion)).toEqual([14, 12]);
    const sheet = await sheetOf(stage, gm, raider.actor(gm));
    expect(sheet.text("[data-application-part=effects] .ag-row")).toBe("Dread Evasion −2 Frightened Turns left: 2");
  });

  test("an effect grants wards, AP and Ignores Armor, and keeps a change that it does not know", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const actor = raider.actor(gm);
    const changes = [{ key: "system.speed", mode: 1, value: "2", priority: 7 }];
    const [effect] = await stage.play(actor.createEmbeddedDocuments("ActiveEffect", [{ name: "Boon", changes }]));
    const first = () => (effect.toObject().system.changes ?? effect.toObject().changes)[0];
    const before = first();
    const sheet = await sheetOf(stage, gm, effect);
    for (const [index, key] of ["wards", "bonuses.ap", "bonuses.ignoresArmor", "bonuses.grade"].entries()) {
      await sheet.click("Add a change");
      await sheet.type(`Subject of change ${index + 2}`, `system.${key}`);
    }
    expect(actor.system.defense.wards).toEqual(["fire"]);
    await sheet.type("Value of change 2", "acid");
    await sheet.click("Remove change 5");
    expect(first()).toEqual(before);
    expect(actor.system.bonuses).toMatchObject({ ap: 1, ignoresArmor: true, grade: 0 });
    expect([actor.system.speed, actor.system.defense.wards]).toEqual([60, ["acid"]]);
    await (await sheetOf(stage, gm, actor)).click("Boon is on");
    expect(actor.system.speed).toBe(30);
  });

  slowTest(
    "every entry of the compendia opens, and cannot be changed there",
    async () => {
      const stage = await openStage(generation);
      const packs = stage.gm.game.packs.filter(({ documentName }) => ["Actor", "Item"].includes(documentName));
      const entries = (await stage.play(Promise.all(packs.map((pack) => pack.getDocuments())))).flat();
      expect(entries.length).toBeGreaterThan(100);
      for (const entry of entries) {
        const name = (await sheetOf(stage, stage.gm, entry)).root.querySelector("[name=name]");
        expect([name.value, name.disabled]).toEqual([entry.name, true]);
        await stage.play(entry.sheet.close());
      }
    },
    60_000,
  );
});
