import { expect, test } from "vitest";
import { adding, sheetOf, topWindow, worldItem } from "../sheets/support.ts";
import { lastNotice, onBothVersions, textOf } from "../support/table.ts";
import { campaign, carried, optionIn, pick } from "./support.ts";

const QUICK_HANDS = {
  name: "Quick Hands",
  type: "feature",
  system: { kind: "talent", identifier: "quick-hands" },
  effects: [adding("bonuses.attacks", 1)],
};
/** With an origin, a character counts as made. */
const ORIGIN = { name: "Born", type: "feature", system: { kind: "origin" } };
const quickHandsAt = (gainedAt) => ({ ...QUICK_HANDS, flags: { "armor-grade": { gainedAt } } });

/** A character with the records that levels left before world format 4. With `typed` it has none. */
async function older(generation, level, { items = [], typed = false, latency } = {}) {
  const system = { level, abilities: { str: 1 }, health: { value: 50, max: 50 } };
  const table = await campaign(generation, { system, items: [...items, ORIGIN], latency });
  const record = { health: 3, proficiency: 0, ability: null, armor: [] };
  const levels = Object.fromEntries(Array.from({ length: typed ? 0 : level - 1 }, (_, index) => [index + 2, record]));
  const actor = table.hero.actor(table.gm);
  await table.stage.play(actor.update({ flags: { "armor-grade": { levels } } }));
  return {
    ...table,
    attacks: () => actor.system.attacks + actor.system.bonuses.attacks,
    missed: () => actor.missedGains.map((each) => `${each.level} ${each.what}`),
    takeBack: async (at) => (await table.open("Level Up")).click(`Take Back Level ${at}`),
  };
}

onBothVersions("A character who was levelled under the older rules", (generation) => {
  test("is told what it is owed, gains only that, and loses each with its level", async () => {
    const { stage, hero, sheet, open, missed, attacks, takeBack } = await older(generation, 7);
    const before = structuredClone(hero.stored.system);
    const window = await open("Owed by earlier levels: 4");
    expect([missed(), hero.stored.system]).toEqual([["2 talent", "4 skill", "5 attack", "7 talent"], before]);
    await (await pick(stage, window, "Plate Drill")).click("Take This Talent");
    await (await pick(stage, window, "Lore")).click("Train This Skill");
    await window.click("Take the Second Attack");
    await pick(stage, window, "Hardened");
    const button = window.control("Take This Talent");
    await stage.play([button.click(), button.click()]);
    expect([carried(hero), attacks(), sheet.all(".ag-missed")]).toEqual([["Born", "Hardened", "Plate Drill"], 2, []]);
    expect(hero.stored.system).toMatchObject({
      level: 7,
      health: before.health,
      skills: ["lore"],
      armorProficiencies: ["light", "medium", "heavy"],
    });
    for (const level of [7, 6, 5, 4, 3, 2]) await takeBack(level);
    expect([carried(hero), attacks()]).toEqual([["Born"], 1]);
    expect(hero.stored.system).toMatchObject({
      health: { max: 50 - 6 * 3 },
      skills: [],
      armorProficiencies: ["light", "medium"],
    });
  });

  test("keeps a second attack when the level that gave Quick Hands is taken back, until level 5 is", async () => {
    const { hero, missed, attacks, takeBack } = await older(generation, 6, { items: [quickHandsAt(6)] });
    expect([missed(), attacks()]).toEqual([["2 talent", "4 skill"], 2]);
    await takeBack(6);
    expect([missed(), attacks(), carried(hero)]).toEqual([["2 talent", "4 skill"], 2, ["Born"]]);
    await takeBack(5);
    expect([attacks(), hero.stored.system.health.max]).toEqual([1, 44]);
  });

  test("gains no third attack at level 5, and is owed one if Quick Hands is deleted", async () => {
    const { stage, gm, hero, open, missed, attacks } = await older(generation, 4, { items: [quickHandsAt(3)] });
    const window = await open("Level Up");
    await window.click("Next: level 5");
    expect(window.text()).toContain("Hero has a second attack already");
    await window.click("Take Level 5");
    expect([hero.stored.system.level, attacks(), missed().includes("5 attack")]).toEqual([5, 2, false]);
    await stage.play(hero.actor(gm).items.getName("Quick Hands").delete());
    expect(missed()).toContain("5 attack");
  });

  test("with a typed level is asked for the next level first, and can take or go without what it missed", async () => {
    const { stage, player, hero, open, missed } = await older(generation, 4, { typed: true });
    const window = await open("Level Up");
    expect(window.text(".ag-primary")).toBe("Take Level 5");
    await window.click("Level 2's talent");
    await window.click("Go Without");
    await topWindow(stage, player).click("Yes");
    await (await pick(stage, window, "Lore")).click("Train This Skill");
    expect([missed(), carried(hero), hero.stored.system.skills]).toEqual([[], ["Born"], ["lore"]]);
    expect((await open("Level Up")).all("[data-action=takeBack]")).toEqual([]);
  });

  test("gains one skill when two users each choose one, and the later is told", async () => {
    const { stage, gm, hero, open } = await older(generation, 4, { latency: () => 50 });
    const first = await open("Level Up");
    await (await sheetOf(stage, gm, hero.actor(gm), "play")).click("Level Up");
    const second = topWindow(stage, gm);
    for (const window of [first, second]) await window.click("Level 4's skill");
    await pick(stage, second, "Stealth");
    (await pick(stage, first, "Lore")).control("Train This Skill").click();
    await second.click("Train This Skill");
    expect([hero.stored.system.skills, lastNotice(gm)]).toEqual([["lore"], expect.stringContaining("Someone else")]);
  });
});

onBothVersions("The level window", (generation) => {
  const gun = { name: "Gun", type: "weapon", system: { parts: [{ dice: "4d4", type: "piercing" }] } };
  const hero = { items: [gun], armor: { class: "medium" } };
  const linesOf = (window, name) => [...optionIn(window, name).querySelectorAll(".ag-changed")].map(textOf);
  const made = (stage, data) => worldItem(stage, { type: "feature", ownership: { default: 2 }, ...data });

  test("leaves out a power whose mod is not working", async () => {
    const dart = { ...gun, name: "Dart", flags: { "armor-grade": { fromMod: "Item.gone" } } };
    const { stage, open } = await campaign(generation, { ...hero, items: [gun, dart] });
    await made(stage, { name: "Zeal", system: { kind: "talent" }, effects: [adding("bonuses.ap", 1)] });
    const lines = linesOf(await open("Level Up"), "Zeal");
    expect([...new Set(lines.map((line) => line.split(" ")[0]))]).toEqual(["Gun"]);
  });

  test("shows the numbers that a talent then gives, and offers none that adds an attack", async () => {
    const table = await campaign(generation, hero);
    const { stage, gm, open } = table;
    const changes = [
      ["evasion", 1],
      ["ap", 1],
    ].map(([key, value]) => adding(`bonuses.${key}`, value));
    const stance = await made(stage, {
      name: "Hunker",
      type: "weapon",
      system: { kind: "power", action: "effect", manoeuvre: true, onSelf: true },
      effects: [{ ...adding("bonuses.grade", 2), type: "onHit", transfer: false }],
    });
    const effects = [...changes, adding("health.max", 6)];
    await made(stage, { name: "Zeal", system: { kind: "talent", grants: [stance.uuid] }, effects });
    await made(stage, QUICK_HANDS);
    const actor = table.hero.actor(gm);
    const dummy = await stage.creature({ armor: { class: "medium" } });
    const mean = async () =>
      (await stage.play(gm.globals.armorGrade.odds(actor.items.getName("Gun"), dummy.actor(gm)))).mean.toFixed(1);
    const before = { mean: await mean(), evasion: actor.system.defense.evasion };
    const window = await open("Level Up");
    const lines = linesOf(window, "Zeal");
    expect(optionIn(window, "Quick Hands")).toBeUndefined();
    await (await pick(stage, window, "Zeal")).click("Take Level 2");
    expect(lines).toEqual(
      expect.arrayContaining([
        "Health 20 → 26",
        `Evasion ${before.evasion} → ${actor.system.defense.evasion}`,
        `Gun against medium armor ${before.mean} → ${await mean()}`,
        "While on: Grade 3 → 5",
      ]),
    );
  });

  test("puts the archetype's own talents first, and marks the one on its path", async () => {
    const { stage, open } = await campaign(generation, {
      items: [{ name: "Smith", type: "feature", system: { kind: "archetype", identifier: "smith" } }],
    });
    const general = await made(stage, { name: "Zest", system: { kind: "talent" } });
    await made(stage, { name: "Zeal", system: { kind: "talent", archetype: "smith" } });
    const suggested = { talents: [general.uuid] };
    await made(stage, { name: "Smith", system: { kind: "archetype", identifier: "smith", suggested } });
    const window = await open("Level Up");
    expect(window.text(".ag-choices b")).toBe("Zeal");
    expect(window.all(".ag-suggested").map((mark) => textOf(mark.parentElement))).toEqual(["Zest Suggested"]);
  });

  test("says what a modifier and a skill change, and asks for both", async () => {
    const { stage, player, open } = await campaign(generation, { ...hero, system: { level: 3 } });
    const window = await pick(stage, await open("Level Up"), "Dexterity");
    expect(linesOf(window, "Dexterity")[0]).toBe("Evasion 11 → 12");
    expect(linesOf(window, "Constitution")).toEqual(["1 more health at this level and each later one"]);
    expect(textOf(optionIn(window, "Acrobatics"))).toBe("Acrobatics +0 → +3 Suggested");
    await window.click("Take Level 4");
    expect(lastNotice(player)).toBe("Choose a skill to train.");
  });
});
