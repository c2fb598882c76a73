import { expect, test } from "vitest";
import { adding, worldItem } from "../sheets/support.ts";
import { cardsOf, cardText, drawn, onBothVersions, skirmish, textOf, weapon } from "../support/table.ts";

const power = (name, system, ...effects) =>
  weapon(name, [], { kind: "power", action: "effect", ...system }, { effects });
const effect = (name, ...changes) => ({
  name,
  type: "onHit",
  transfer: false,
  changes: changes.flatMap(([key, value]) => adding(key, value).changes),
});
const textsIn = (tab, card, selector) => [...drawn(tab, card).querySelectorAll(selector)].map(textOf);
const hideArmor = ({ stage, gm }) =>
  stage.play(gm.game.settings.set("armor-grade", "houseRules", { armorInSight: false }));

onBothVersions("What a card tells", (generation) => {
  test("a gained effect says what it changes to those who may know, and does not repeat the title", async () => {
    const breach = effect("Breach", ["bonuses.grade", -4], ["bonuses.evasion", 1]);
    const phase = power("Breach", { trigger: "halfHealth" }, breach, { ...effect("Reeling"), statuses: ["prone"] });
    const scene = await skirmish(generation, { raider: { items: [phase] } });
    const { stage, gm, player, hero, raider, hit } = scene;
    await stage.play(gm.game.combats.get(await stage.combat([hero, raider])).startCombat());
    await stage.play(raider.actor(gm).update({ "system.health.value": 11 }));
    await hit(3);
    const chips = (tab) => textsIn(tab, cardsOf(tab).at(-1), ".ag-chips li");
    expect(chips(gm)).toEqual([expect.stringMatching(/^Grade .4 · Evasion \+1$/), "Reeling: Prone"]);
    expect(chips(player)).toEqual([expect.stringMatching(/^Grade .4$/), "Reeling: Prone"]);
    await hideArmor(scene);
    expect(chips(player)).toEqual(["Takes effect", "Reeling: Prone"]);
  });

  test("a target resists a harmful item, and passes a helpful one's check", async () => {
    const asking = (name, helps) => power(name, { check: { name: "str", difficulty: 10, helps } }, effect("Moved"));
    const { stage, player, gm, hero, raider } = await skirmish(generation, {
      items: [asking("Push", false), asking("Lift", true)],
    });
    const outcomes = [];
    for (const name of ["Push", "Lift"])
      for (const face of [20, 1]) {
        gm.dice(face);
        const item = hero.actor(player).items.getName(name);
        const card = await stage.play(item.use({ targets: [raider.token(player)] }));
        outcomes.push(...textsIn(player, card, ".ag-outcome"));
      }
    expect(outcomes).toEqual(["Resisted", "Not resisted", "Passed", "Failed"]);
  });

  test("a guard's grade that is not in plain sight is told only once dice have met it", async () => {
    const scene = await skirmish(generation, {
      items: [weapon("Rifle", { dice: "2d6", type: "piercing" })],
      hero: { token: { disposition: 1 } },
      raider: { token: { x: 500, y: 0 } },
    });
    const { stage, gm, player, attack } = scene;
    const guard = { armor: { class: "heavy" }, token: { x: 400, y: 0, displayName: 50 } };
    await stage.creature({ ...guard, name: "Brute", system: { bonuses: { guards: true } } });
    const miss = await attack("Rifle", [2, 5, 6]);
    expect(cardText(player, miss)).toContain("behind Brute 5");
    await hideArmor(scene);
    expect(cardText(player, miss)).toMatch(/behind Brute(?! \d)/);
    expect(cardText(gm, miss)).toContain("behind Brute 5");
    expect(cardText(player, await attack("Rifle", [18, 5, 6]))).toContain("Brute 5 stops 5 or less");
  });

  test("a held item's tag has its healing worked out, as its card will", async () => {
    const mend = power("Mend", { action: "heal", healing: "2d4 + @proficiency" });
    const { stage, gm, hero } = await skirmish(generation, { items: [mend] });
    const items = [hero.actor(gm).items.getName("Mend"), await worldItem(stage, mend)];
    expect(items.map(({ system }) => system.tags[0].text)).toEqual(["Heals 2d4 + 2", "Heals 2d4 + @proficiency"]);
  });

  test("a line keeps a creature's number apart from the name that it may shorten", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation);
    const other = await stage.creature({ name: "Dune Scorpion 12" });
    const card = await hit(3, "force", { at: [raider, other] });
    expect([textsIn(gm, card, ".ag-stem"), textsIn(gm, card, ".ag-name-number")]).toEqual([
      ["Raider", "Dune Scorpion"],
      ["12"],
    ]);
  });
});
