import { expect, test } from "vitest";
import { cardText, onBothVersions, skirmish, weapon } from "../support/table.ts";
import { dragOf, dropOnToken, itemsOf, sheetOf, worldItem } from "./support.ts";

onBothVersions("A mod that grants a power", (generation) => {
  async function launcher(more = {}) {
    const armor = { class: "light" };
    const scene = await skirmish(generation, { hero: { armor }, raider: { armor } });
    const { stage } = scene;
    const uses = { max: 2, recovery: "short" };
    const power = await worldItem(
      stage,
      weapon("Dart", { dice: "1d4", type: "force" }, { kind: "power", uses, ...more }),
    );
    const mod = await worldItem(stage, {
      name: "Launcher",
      type: "mod",
      system: { slot: "utility", grants: [power.uuid] },
    });
    return { ...scene, power, fit: (creature) => stage.play(dropOnToken(scene.gm, creature, dragOf(mod))) };
  }

  test("gives it once, and it works only while the mod does, with its spent uses kept", async () => {
    const { stage, player, hero, raider, attack, fit } = await launcher();
    await fit(hero);
    await fit(hero);
    await attack("Dart", [19, 3]);
    const sheet = await sheetOf(stage, player, hero.actor(player));
    const dormant = [];
    for (const button of ["Take off Suit", "Wear Suit", "Take out Launcher", "Take out Launcher"]) {
      await stage.play(sheet.all(`[aria-label="${button}"]`)[0].click());
      dormant.push(hero.actor(player).items.getName("Dart").system.isDormant);
    }
    expect(dormant).toEqual([true, false, false, true]);
    await sheet.click("Fit Launcher into the worn suit");
    expect([raider.health, itemsOf(hero, "Dart").map(({ system }) => system.uses.spent)]).toEqual([17, [1]]);
  });

  test("with a trigger does not answer a hit that came while the suit was off", async () => {
    const { stage, gm, player, hero, fit } = await launcher({ trigger: "down", blast: 5 });
    await fit(hero);
    const { worn } = hero.stored.system;
    const fell = async (suit) => {
      await stage.play(hero.actor(gm).update({ system: { worn: suit, health: { value: 20 } } }));
      const card = await stage.play(gm.globals.armorGrade.damage(hero.token(gm), { flat: 99, type: "force" }));
      await stage.play(hero.actor(gm).update({ system: { worn } }));
      return cardText(player, card).includes("Dart");
    };
    expect([await fell(""), await fell(worn)]).toEqual([false, true]);
  });

  test("is tagged with the power's name", async () => {
    const { gm } = await launcher();
    expect(gm.game.items.getName("Launcher").system.tags.map(({ text }) => text)).toEqual(["Utility", "Dart"]);
  });

  test("gives it to one unlinked token, and not to its actor", async () => {
    const { gm, raider, fit } = await launcher();
    await fit(raider);
    const has = (actor) => Boolean(actor.items.getName("Dart"));
    expect([has(raider.actor(gm)), has(raider.token(gm).baseActor)]).toEqual([true, false]);
  });

  test("is fitted all the same if the power has been deleted, and says so", async () => {
    const { stage, gm, hero, power, fit } = await launcher();
    await stage.play(power.delete());
    await fit(hero);
    expect(gm.notices.map(({ text }) => text).join()).toContain("grants a power that no longer exists");
    expect([hero.actor(gm).system.armor.system.fitted.length, itemsOf(hero, "Dart")]).toEqual([1, []]);
  });
});
