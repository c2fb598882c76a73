import { expect, test } from "vitest";
import { dragOf, dropOnToken, sheetOf, use, worldItem } from "../sheets/support.ts";
import { cardText, lastNotice, onBothVersions, select, skirmish, weapon } from "../support/table.ts";

const CLUB = weapon("Club", { dice: "1d6", type: "force" });

/** Three numbered Raiders of 20 health, and the compendium's ranks by name. */
async function squad(generation) {
  const scene = await skirmish(generation, { raider: { items: [CLUB] } });
  const { stage, gm, raider } = scene;
  const base = raider.token(gm).baseActor;
  const raiders = [raider, await stage.place(base.id), await stage.place(base.id)];
  const ranks = Object.fromEntries(
    gm.game.packs.contents
      .flatMap(({ index }) => index.contents)
      .filter(({ name }) => ["Veteran", "Elite", "Champion"].includes(name))
      .map((entry) => [entry.name, dragOf(entry)]),
  );
  const drop = (creature, name, tab = gm) => dropOnToken(tab, creature, ranks[name]);
  const shown = () => raiders.map((each) => `${each.token(gm).name}: ${each.actor(gm).system.health.max}`);
  return { ...scene, base, raiders, ranks, drop, shown };
}

const ranksOf = ({ items }) => items.filter(({ system }) => system.kind === "rank").map(({ name }) => name);

const choose = (view, label, name) =>
  view.type(label, [...view.control(label).options].find(({ textContent }) => textContent === name).value);

onBothVersions("Ranks", (generation) => {
  test("a macro's write of health ends at the value that it gives, though a rank multiplies the maximum", async () => {
    const { stage, gm, raiders, drop } = await squad(generation);
    for (const raider of raiders) await stage.play(drop(raider, "Champion"));
    await stage.play(raiders[0].actor(gm).update({ system: { health: { value: 10, max: 10 } } }));
    await stage.play(raiders[1].token(gm).update({ delta: { system: { health: { value: 15 } } } }));
    const healths = raiders.map((each) => each.actor(gm).system.health).map(({ value, max }) => `${value}/${max}`);
    expect(healths).toEqual(["10/30", "15/60", "60/60"]);
  });

  test("a player cannot rank an NPC that they own", async () => {
    const { stage, player, drop } = await squad(generation);
    const turret = await stage.creature({ name: "Turret", owner: "player" });
    await stage.play(drop(turret, "Champion", player));
    const sheet = await sheetOf(stage, player, turret.actor(player), "play");
    expect([ranksOf(turret.stored), sheet.all("[name=rank]")]).toEqual([[], []]);
    expect(lastNotice(player)).toContain("GM");
  });

  test("a token's rank changes that token alone, leaves its marked boxes, and comes off again", async () => {
    const { stage, gm, base, raiders, hit, shown } = await squad(generation);
    const [, second] = raiders;
    await hit(7, "force", { at: [second] });
    const sheet = await sheetOf(stage, gm, second.actor(gm), "play");
    await choose(sheet, "Rank", "Veteran");
    expect(shown()).toEqual(["Raider 1: 20", "Veteran Raider 2: 30", "Raider 3: 20"]);
    expect([second.health, ranksOf(base)]).toEqual([23, []]);
    await hit(12, "force", { at: [second] });
    await hit(4, "force", { at: [second] });
    const downs = [];
    gm.globals.Hooks.on("armorGrade.down", ({ token }) => downs.push(token.id));
    await choose(sheet, "Rank", "Elite");
    expect([shown()[1], second.health, ranksOf(second.stored), downs]).toEqual([
      "Elite Raider 2: 50",
      27,
      ["Elite"],
      [],
    ]);
    await choose(sheet, "Rank", "No rank");
    expect([shown()[1], second.actor(gm).system.down, ranksOf(second.stored)]).toEqual(["Raider 2: 20", true, []]);
  });

  test("an actor's rank reaches its tokens that have none of their own, and new ones", async () => {
    const { stage, gm, base, raiders, ranks, drop, shown } = await squad(generation);
    await stage.play(drop(raiders[1], "Veteran"));
    const sheet = await sheetOf(stage, gm, base);
    await sheet.drop(ranks.Elite);
    expect(shown()).toEqual(["Elite Raider 1: 50", "Veteran Raider 2: 30", "Elite Raider 3: 50"]);
    await sheet.drop(ranks.Champion);
    await stage.play(drop(raiders[2], "Veteran"));
    raiders.push(await stage.place(base.id));
    expect(raiders.map(({ stored }) => ranksOf(stored))).toEqual([
      ["Champion"],
      ["Veteran"],
      ["Veteran"],
      ["Champion"],
    ]);
    expect(shown()[3]).toBe("Champion Raider 2: 60");
    await choose(sheet, "Rank", "No rank");
    expect(shown()).toEqual(["Raider 1: 20", "Veteran Raider 2: 30", "Veteran Raider 3: 30", "Raider 2: 20"]);
  });

  test("one rank remains after a double drop, two GMs at once, and a macro", async () => {
    const { stage, gm, raider, ranks, drop, shown } = await squad(generation);
    await stage.play([drop(raider, "Veteran"), drop(raider, "Veteran")]);
    expect(ranksOf(raider.stored)).toEqual(["Veteran"]);
    const other = await stage.join("gm");
    const maxima = new Set();
    gm.globals.Hooks.on("createItem", () => maxima.add(raider.actor(gm).system.health.max));
    await stage.play([drop(raider, "Elite"), drop(raider, "Champion", other)]);
    expect([
      ["Elite Raider 1: 50", "Elite"],
      ["Champion Raider 1: 60", "Champion"],
    ]).toContainEqual([shown()[0], ...ranksOf(raider.stored)]);
    expect([...maxima].filter((max) => max !== 50 && max !== 60)).toEqual([]);
    const veteran = await stage.play(gm.globals.fromUuid(ranks.Veteran.uuid));
    await stage.play(raider.actor(gm).createEmbeddedDocuments("Item", [veteran.toObject()]));
    expect([shown()[0], ranksOf(raider.stored)]).toEqual(["Veteran Raider 1: 30", ["Veteran"]]);
  });

  test("a boss, a character and an object take none", async () => {
    const { stage, gm, hero, raider, ranks, drop, shown } = await squad(generation);
    await stage.play(drop(raider, "Veteran"));
    const sheet = await sheetOf(stage, gm, raider.actor(gm));
    await sheet.click("Boss");
    expect([shown()[0], sheet.all("[name=rank]")]).toEqual(["Raider 1: 20", []]);
    const crate = await stage.creature({ name: "Crate", type: "object", system: { worn: undefined } });
    const notices = [];
    for (const creature of [raider, hero, crate]) {
      await stage.play(drop(creature, "Elite"));
      notices.push(lastNotice(gm));
    }
    expect(notices).toEqual([
      "Raider 1 is a boss, and a boss takes no rank.",
      "Hero is not an NPC, and only an NPC takes a rank.",
      "Crate is not an NPC, and only an NPC takes a rank.",
    ]);
    const elite = await stage.play(gm.globals.fromUuid(ranks.Elite.uuid));
    await stage.play(hero.actor(gm).createEmbeddedDocuments("Item", [elite.toObject()]));
    expect([hero, crate].flatMap(({ stored }) => ranksOf(stored))).toEqual([]);
    await sheet.click("Boss");
    expect(shown()[0]).toBe("Veteran Raider 1: 30");
  });

  test("the HUD ranks every selected enemy, with a world's own ranks in order of level", async () => {
    const { stage, gm, hero, raiders, shown } = await squad(generation);
    const effects = [{ name: "Tough", changes: [{ key: "system.bonuses.healthPercent", mode: 2, value: "100" }] }];
    await worldItem(stage, { name: "Old Hand", type: "feature", system: { kind: "rank", level: 5 }, effects });
    await stage.play(raiders[2].token(gm).update({ name: "Villager" }));
    select(gm, hero, raiders[0], raiders[2]);
    const { hud } = gm.globals.canvas.tokens;
    await stage.play(hud.bind(raiders[0].token(gm).object));
    const view = use(stage, gm, hud.element);
    expect(view.all("option").map(({ textContent }) => textContent)).toEqual([
      "No rank",
      "Veteran",
      "Old Hand",
      "Elite",
      "Champion",
    ]);
    await choose(view, "Rank", "Old Hand");
    expect(shown()).toEqual(["Old Hand Raider 1: 40", "Raider 2: 20", "Villager: 40"]);
    await stage.play(raiders[0].token(gm).update({ name: "Angry Old Hand Raider 9" }));
    await stage.play(raiders[2].token(gm).update({ name: "Raider 3" }));
    expect(shown()[2]).toBe("Old Hand Raider 3: 40");
    await choose(view, "Rank", "No rank");
    expect([shown(), gm.notices]).toEqual([["Angry Raider 9: 20", "Raider 2: 20", "Raider 3: 20"], []]);
  });

  test("a GM's tab finishes what a closed tab began, and a player cannot rank an enemy", async () => {
    const { stage, table, gm, player, raider, drop, shown } = await squad(generation);
    await stage.play(drop(raider, "Veteran", player));
    expect(lastNotice(player)).toBe("You do not own Raider 1, so you cannot change its rank.");
    await stage.play(drop(raider, "Veteran"));
    const other = await stage.join("gm");
    gm.globals.Hooks.once("createItem", () => other.close());
    drop(raider, "Elite", other);
    await table.advance(15_000);
    expect([shown()[0], ranksOf(raider.stored)]).toEqual(["Elite Raider 1: 50", ["Elite"]]);
  });

  test("a Veteran stays in its squad, and attacks with its own dice", async () => {
    const { stage, gm, hero, raiders, drop } = await squad(generation);
    await stage.play(drop(raiders[1], "Veteran"));
    const combat = gm.game.combats.get(await stage.combat([]));
    await stage.play(gm.globals.TokenDocument.createCombatants(raiders.map((each) => each.token(gm))));
    gm.dice(5, 11, 17);
    await stage.play(combat.rollAll());
    expect(combat.turns.map(({ initiative }) => initiative)).toEqual([5, 5, 5]);
    await stage.play(select(gm, ...raiders));
    expect(gm.document.querySelector("#ag-action-bar").textContent).toContain("Raider ×2, Veteran Raider");
    gm.clearDice();
    gm.dice(19, 1, 19, 2, 7, 19, 3);
    const attackers = raiders.map((each) => each.token(gm));
    const club = raiders[0].actor(gm).items.getName("Club");
    const card = await stage.play(gm.globals.armorGrade.attack(club, { attackers, targets: [hero.token(gm)] }));
    expect(hero.health, cardText(gm, card)).toBe(20 - (1 + 2 + 7 + 3));
  });
});
