import fc from "fast-check";
import { expect, test } from "vitest";
import { lastNotice, onBothVersions, skirmish } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { dragOf, dropOnToken, itemsOf, servo, sheetOf, suit, topWindow, ward, worldItem } from "./support.ts";

onBothVersions("mods", (generation) => {
  async function suited(armorClass, items) {
    const scene = await skirmish(generation, { items, hero: { armor: { class: armorClass } } });
    const actor = scene.hero.actor(scene.player);
    const sheet = await sheetOf(scene.stage, scene.player, actor);
    const fit = (name) => sheet.click(`Fit ${name} into the worn suit`);
    return { ...scene, actor, sheet, fit, fitted: () => actor.system.armor.system.fitted.map(({ name }) => name) };
  }

  test("a stack loses one when one is fitted, and gets it back when it is dragged out", async () => {
    const { hero, actor, sheet, fit } = await suited("light", [ward("fire", 3)]);
    const quantities = () => itemsOf(hero, "fire ward").map(({ system }) => system.quantity);
    await fit("fire ward");
    expect([quantities(), actor.system.defense.wards]).toEqual([[2], ["fire"]]);
    await sheet.drop(sheet.drag(".ag-socket"));
    expect([quantities(), actor.system.defense.wards]).toEqual([[3], []]);
  });

  test("a utility mod works only in a worn suit, and comes out as it went in", async () => {
    const { hero, actor, sheet, fit } = await suited("light", [servo("Servo", 5)]);
    const speed = () => actor.system.derived.speed.total;
    const [before] = structuredClone(itemsOf(hero, "Servo"));
    expect(speed()).toBe(30);
    await fit("Servo");
    expect([speed(), itemsOf(hero, "Servo")]).toEqual([35, []]);
    await sheet.click("Take off Suit");
    expect(speed()).toBe(30);
    await sheet.click("Wear Suit");
    await sheet.click("Take out Servo");
    const [after] = itemsOf(hero, "Servo");
    expect([speed(), after.system]).toEqual([30, before.system]);
    expect(after.effects).toEqual([{ ...before.effects[0], _id: expect.any(String), _stats: expect.anything() }]);
  });

  test("a fitted mod can be read, and switched off among the wearer's effects", async () => {
    const { stage, player, actor, sheet, fit } = await suited("light", [servo("Servo", 5)]);
    await fit("Servo");
    await stage.play(sheet.all(".ag-socket .ag-name")[0].click());
    const view = topWindow(stage, player);
    expect([view.text(), view.control("name").disabled]).toEqual([expect.stringContaining("Speed +5"), true]);
    const speeds = [];
    for (let click = 0; click < 2; click++) {
      await stage.play(sheet.all("[data-mod-id] [data-action=toggle]")[0].click());
      speeds.push(actor.system.derived.speed.total);
    }
    expect(speeds).toEqual([30, 35]);
  });

  test("two users who fit a mod each at the same moment both keep theirs", async () => {
    const { stage, gm, hero, sheet, fitted } = await suited("light", [ward("fire")]);
    const cold = await worldItem(stage, ward("cold"));
    await stage.play([dropOnToken(gm, hero, dragOf(cold)), sheet.control("Fit fire ward into the worn suit").click()]);
    expect(fitted().sort()).toEqual(["cold ward", "fire ward"]);
  });

  test("a mod that does not fit is refused with the reason, and stays loose", async () => {
    const mods = [ward("fire", 2), ward("cold"), ward("acid"), { ...ward(""), name: "Blank" }, ward("force", 0)];
    const { stage, gm, player, raider, hero, fit, fitted } = await suited("light", mods);
    const refusal = async (name) => (await fit(name), lastNotice(player));
    await fit("fire ward");
    expect(await refusal("fire ward")).toMatch(/^Suit already has a mod against Fire/);
    expect(await refusal("Blank")).toMatch(/^Blank names no element/);
    expect(await refusal("force ward")).toBe("There is no force ward left.");
    await fit("cold ward");
    expect(await refusal("acid ward")).toBe("acid ward does not fit: Suit has no free Elemental slot (it has 2).");
    await stage.play(dropOnToken(gm, raider, dragOf(hero.actor(gm).items.getName("acid ward"))));
    expect(lastNotice(gm)).toMatch(/^acid ward needs a suit/);
    expect(fitted()).toEqual(["fire ward", "cold ward"]);
    expect(["fire ward", "acid ward"].map((name) => itemsOf(hero, name)[0].system.quantity)).toEqual([1, 1]);
  });

  test("G11: medium armor made light keeps four utility mods, and marks the two that do not work", async () => {
    const feet = [1, 2, 4, 8];
    const { actor, sheet, fit, fitted } = await suited(
      "medium",
      feet.map((by) => servo(`Servo ${by}`, by)),
    );
    for (const by of feet) await fit(`Servo ${by}`);
    await sheet.type("Class", "light");
    expect([fitted().length, actor.system.derived.speed.total]).toEqual([4, 33]);
    expect(sheet.all(".ag-misfit .ag-name").map(({ textContent }) => textContent)).toEqual(["Servo 4", "Servo 8"]);
    expect(sheet.text(".ag-misfit")).toContain("No room");
    await sheet.type("Class", "medium");
    expect(actor.system.derived.speed.total).toBe(45);
  });

  test("a suit's own sheet takes a mod by a drop or from a list, and gives one back to the sidebar", async () => {
    const { stage, gm } = await skirmish(generation);
    const vest = await worldItem(stage, suit("Vest", "light"));
    const sheet = await sheetOf(stage, gm, vest);
    await sheet.drop(dragOf(await worldItem(stage, ward("cold"))));
    await sheet.drop(dragOf(vest));
    expect(lastNotice(gm)).toMatch(/^Vest is not a mod/);
    await sheet.click("Fit an elemental mod");
    const picker = topWindow(stage, gm);
    await picker.type("mod", picker.all("option").find(({ textContent }) => textContent === "Fire Ward").value);
    await picker.click("Fit");
    expect(vest.system.wards).toEqual(["cold", "fire"]);
    await sheet.click("Take out Fire Ward");
    expect([vest.system.wards, gm.game.items.getName("Fire Ward").system.element]).toEqual([["cold"], "fire"]);
  });

  slowTest("no run of quick drops and vetoed writes loses or doubles a mod", async () => {
    const armor = { class: "light" };
    const items = [servo("Servo", 5)].map((mod) => ({ ...mod, system: { ...mod.system, quantity: 5 } }));
    const { stage, gm, hero, raider } = await skirmish(generation, { items, hero: { armor }, raider: { armor } });
    const creatures = [hero, raider];
    const sheets = [await sheetOf(stage, gm, hero.actor(gm)), await sheetOf(stage, gm, raider.actor(gm))];
    const held = () => creatures.flatMap((creature) => creature.actor(gm).items.contents);
    const loose = () => held().filter(({ type }) => type === "mod");
    const fitted = () =>
      held().flatMap(({ type, system, uuid }) =>
        type === "armor" ? system.fitted.map(({ id }) => ({ suit: uuid, id })) : [],
      );
    const writes = ["CreateItem", "UpdateItem", "DeleteItem"];
    let vetoed = null;
    for (const write of writes) gm.globals.Hooks.on(`pre${write}`, () => vetoed !== write || ((vetoed = null), false));
    const move = fc.record({ mod: fc.nat(9), to: fc.nat(1), at: fc.constantFrom(".ag-armor", ".ag-banner") });

    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(move, { maxLength: 3 }), fc.option(fc.constantFrom(...writes)), async (moves, veto) => {
        vetoed = veto;
        const drags = [
          ...loose().map((mod) => mod.toDragData()),
          ...fitted().map((mod) => ({ type: "FittedMod", ...mod })),
        ];
        for (const { mod, to, at } of moves) sheets[to].release(drags[mod % drags.length], at);
        await stage.table.settle();
        seen.add(fitted().length);
        expect(loose().reduce((total, { system }) => total + system.quantity, fitted().length)).toBe(5);
      }),
      { seed: 3, numRuns: 40 },
    );
    expect(seen.size).toBeGreaterThan(2);
  });
});
