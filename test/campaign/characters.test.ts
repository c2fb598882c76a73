import fc from "fast-check";
import { expect, test } from "vitest";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { gainsAt } from "../../src/rules/advancement.ts";
import { dragOf, sheetOf, topWindow, use } from "../sheets/support.ts";
import { lastNotice, onBothVersions, textOf } from "../support/table.ts";
import { campaign, carried, choose, fromPack, MANOEUVRES, pick } from "./support.ts";

test("ten levels bring six talents, two modifiers, two points of proficiency, an attack, and always some health", () => {
  const property = fc.property(fc.integer({ min: -20, max: 20 }), (constitution) => {
    const gains = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((level) => gainsAt(level, constitution));
    const levelsWith = (key) => gains.flatMap((each, index) => (each[key] ? [index + 2] : []));
    expect(["talent", "modifier", "proficiency", "attacks"].map(levelsWith)).toEqual([
      [2, 3, 6, 7, 9, 10],
      [4, 8],
      [5, 9],
      [5],
    ]);
    expect(new Set(gains.map(({ health }) => health))).toEqual(new Set([constitution > -2 ? 3 + constitution : 1]));
  });
  fc.assert(property, { seed: 1 });
});

const essentials = ({ abilities, skills, armorProficiencies, health, money, level, proficiency, attacks }) => ({
  attacks,
  abilities,
  health,
  money,
  level,
  proficiency,
  skills: skills.toSorted(),
  armorProficiencies: armorProficiencies.toSorted(),
});

onBothVersions("Making a character", (generation) => {
  async function built(archetype, options) {
    const table = await campaign(generation, options);
    const builder = await table.open("Build");
    await choose(builder, "Archetype", archetype);
    await builder.click("Make This Character");
    return table;
  }

  test.each(Object.values(ARCHETYPES).filter((_, index) => index % 2 === generation % 2))(
    "the suggested $name is within the rules, and is the ready one if there is one",
    async ({ name, abilities }) => {
      const { hero, player, sheet } = await built(name);
      const { system } = hero.actor(player);
      expect([system._source.health.max, system.health.value, Boolean(system.armor)]).toEqual([
        16 + 4 * abilities[2],
        system.health.max,
        true,
      ]);
      expect(sheet.all(".ag-offer")).toEqual([]);
      for (const stored of ACTOR_PACKS.characters.documents.filter((each) => each.name === name)) {
        expect([essentials(hero.stored.system), carried(hero)]).toEqual([
          essentials(stored.system),
          carried({ stored }),
        ]);
        expect(system.armor.system.fitted.map((mod) => mod.name)).toEqual(
          Object.values(stored.items[0].system.mods).map((mod) => mod.name),
        );
      }
    },
  );

  test("it shows what a choice means, names what is wrong, and writes nothing until all is right", async () => {
    const { hero, player, open } = await campaign(generation);
    const builder = await open("Build");
    await choose(builder, "Archetype", "Outrider");
    expect(builder.text(".ag-figures")).toBe("Health24Grade3Evasion14");
    await builder.click("Lower Dexterity");
    await choose(builder, "Add gear…", "Carbine");
    expect(builder.text(".ag-figures")).toBe("Health24Grade3Evasion13");
    expect(builder.text(".ag-means")).toContain("Carbine has no ammunition.");
    expect(builder.control("More AP Flechette Shells").disabled).toBe(true);
    expect(builder.text("[name=add]")).not.toMatch(/Piledriver|Carapace|Fireball|AP Rifle/);
    await builder.click("Make This Character");
    expect([lastNotice(player), carried(hero)]).toEqual([
      "The modifiers must add up to 6. The kit costs 97 too much.",
      [],
    ]);
  });

  test("if the fields cannot be written the items go too, and two clicks make one character", async () => {
    const { stage, hero, player, open } = await campaign(generation);
    const builder = await open("Build");
    const veto = player.globals.Hooks.on("preUpdateActor", (_actor, changed) => !changed.system);
    await builder.click("Make This Character");
    player.globals.Hooks.off("preUpdateActor", veto);
    expect([carried(hero), hero.stored.system.money]).toEqual([[], 0]);
    const button = builder.control("Make This Character");
    await stage.play([button.click(), button.click()]);
    expect(carried(hero).filter((name) => name === "Medic")).toHaveLength(1);
  });

  test("a level that is given before the character is built waits, and is kept when its player takes it back", async () => {
    const { stage, gm, hero, sheet, open } = await campaign(generation);
    await use(stage, gm, gm.document.querySelector("#actors")).click("Party");
    await topWindow(stage, gm).click("Give a Level");
    await (await open("Build")).click("Make This Character");
    await (await pick(stage, await open("Level Up"), "Hardened")).click("Take Level 2");
    expect([hero.stored.system.health.max, sheet.all(".ag-primary")]).toEqual([24, []]);
    await (await open("Level Up")).click("Take Back Level 2");
    expect([hero.stored.system.health.max, sheet.text(".ag-primary")]).toEqual([20, "Level Up"]);
  });

  test("it can be skipped, which gives only the manoeuvres", async () => {
    const { sheet, hero } = await campaign(generation);
    await sheet.click("Skip");
    expect([sheet.all(".ag-offer"), carried(hero)]).toEqual([[], MANOEUVRES]);
  });

  test("a GM's changed copy of an archetype takes its place", async () => {
    const { stage, gm, hero, open } = await campaign(generation);
    const source = gm.game.items.fromCompendium(await fromPack(stage, gm, "Medic"));
    const copy = await stage.play(gm.globals.Item.create({ ...source, ownership: { default: 2 } }));
    const sheet = await sheetOf(stage, gm, copy);
    for (const name of ["Fireball", "Rope", "Ironhide"])
      await sheet.drop(dragOf(await fromPack(stage, gm, name)), ".ag-panel");
    await sheet.click("Remove Old Hand");
    await (await open("Build")).click("Make This Character");
    expect(carried(hero)).toEqual(expect.arrayContaining(["Fireball 1", "Rope 1", "Ironhide", "Triage 1"]));
    expect(carried(hero)).not.toContain("Old Hand");
  });

  test.each([generation === 13 ? "Wraith" : "Mystic"])(
    "a %s rises to level 10 by seeded choices, and every level can be taken back",
    async (name) => {
      const { stage, hero, open } = await built(name);
      const [roll, history, asked] = [seededRoller(name + generation), [], []];
      for (let level = 2; level <= 10; level++) {
        history.push([essentials(hero.stored.system), carried(hero)]);
        const window = await open("Level Up");
        expect(window.text().includes("Phase Adept")).toBe(
          name === "Wraith" && level >= 9 && !carried(hero).includes("Phase Adept"),
        );
        for (const group of window.all("[role=radiogroup]").map(({ dataset }) => dataset.key)) {
          const options = window.all(`[name=${group}]`);
          asked.push(`${level} ${group}`);
          const granting = options.find((option) => /^(Storm Caller|Plate Drill)/.test(textOf(option.parentElement)));
          await stage.play((granting ?? options[roll(1, options.length)[0] - 1]).click());
        }
        await window.click(`Take Level ${level}`);
      }
      expect(asked.join(", ")).toBe(
        "2 talent, 3 talent, 4 ability, 4 skill, 6 talent, 7 talent, 8 ability, 8 skill, 9 talent, 10 talent",
      );
      expect(hero.stored.system.skills).toHaveLength(6);
      expect(hero.stored.system).toMatchObject({
        level: 10,
        proficiency: 4,
        attacks: 2,
        armorProficiencies: ["light", "medium", "heavy"],
      });
      expect(carried(hero).includes("Storm Bolt 1")).toBe(name === "Mystic");
      for (let level = 10; level > 1; level--) {
        await (await open("Level Up")).click(`Take Back Level ${level}`);
        expect([essentials(hero.stored.system), carried(hero)]).toEqual(history.pop());
      }
    },
  );

  test("the party's page shows what is low, and gives money and levels to those who are ticked", async () => {
    const { stage, gm, player, hero, friend } = await built("Outrider");
    await stage.play(hero.actor(gm).items.getName("Standard Shells").update({ "system.quantity": 0 }));
    await stage.play(hero.actor(gm).items.getName("Incendiary Shells").delete());
    await stage.play(gm.globals.armorGrade.stacks(hero.actor(gm), "chilled", 2));
    await use(stage, gm, gm.document.querySelector("#actors")).click("Party");
    const page = topWindow(stage, gm);
    expect(page.text("tbody tr")).toBe("Hero 1 24 / 24 3 14 Chilled 2 Pump Shotgun: 4 left 13");
    await page.click("Include Friend");
    await page.type("money", "50");
    await page.click("Give to Each");
    await page.click("Give a Level");
    await (await pick(stage, topWindow(stage, player), "Hardened")).click("Take Level 2");
    expect([hero, friend].map(({ stored: { system } }) => [system.money, system.level])).toEqual([
      [63, 2],
      [0, 1],
    ]);
    await page.click("Give a Level");
    const asked = topWindow(stage, player);
    await asked.click("Take Level 3");
    expect([lastNotice(player), hero.stored.system.level, page.text("tbody small")]).toEqual([
      "Choose a talent.",
      2,
      "has a level to take",
    ]);
  });
});
