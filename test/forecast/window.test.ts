import { expect, test } from "vitest";
import { lastNotice, onBothVersions, openStage, select, skirmish, weapon } from "../support/table.ts";
import { forecastButton, forecastOf, imported, openForecast, packed, PARTY } from "./support.ts";
import { USUAL_FIGHTS } from "../../src/forecast/forecast.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { adding, worldItem } from "../sheets/support.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { slowTest } from "../support/versions.ts";

const rowsOf = (window, side = "foes") =>
  window
    .all(`[data-side=${side}] li`)
    .map((row) => `${row.querySelector("strong").textContent} ${row.querySelector(".ag-line-name").textContent}`);

const plain = (answer) => JSON.parse(JSON.stringify(answer));

const ask = async (stage, party, foes, fights = 10) =>
  plain(await stage.play(stage.gm.globals.armorGrade.forecast({ party, foes }, { fights })));

onBothVersions("The forecast", (generation) => {
  test("the API gives the command's answer for every enemy", async () => {
    const stage = await openStage(generation);
    for (const enemy of ACTOR_PACKS.enemies.documents) {
      // A boss's minion has a rank already, which the API puts before its name.
      const rank = enemy.items.find(({ system }) => system.kind === "rank");
      const name = rank ? `${rank.name} ${enemy.name}` : enemy.name;
      const answer = await stage.play(
        stage.gm.globals.armorGrade.forecast({ party: PARTY, foes: [`2 ${name}`] }, { fights: 10 }),
      );
      expect(JSON.parse(JSON.stringify(answer)), name).toMatchObject(await forecastOf([`2 ${name}`], 10));
    }
  });

  test("bosses are offered apart from other enemies, by level", async () => {
    const stage = await openStage(generation);
    await stage.creature({ name: "Ogre", system: { boss: true, level: 3 } });
    const window = await openForecast(stage);
    const names = (group) => window.all(`[name=add-foes] [label="${group}"] option`).map(({ text }) => text);
    const bosses = ACTOR_PACKS.enemies.documents.filter(({ system }) => system.boss);
    const offered = names("Bosses in the compendium");
    expect([offered.length, offered[0]]).toEqual([bosses.length, "Warlord, level 1"]);
    expect(offered.at(-1)).toMatch(/level 10$/);
    expect([names("Bosses in this world"), names("This world")]).toEqual([["Ogre, level 3"], []]);
    expect(names("Compendium")).toHaveLength(ACTOR_PACKS.enemies.documents.length - bosses.length);
  });

  async function expectCommandsAnswer(stage, party, foes) {
    const { advice: _advice, name: _name, ...answer } = await ask(stage, party, foes);
    expect(answer, party.join()).toEqual(plain(await forecastOf(foes, 10, { party })));
  }

  test("the API reads ranks and levels as the command does, and plays the creatures that a boss places", async () => {
    const stage = await openStage(generation);
    const places = ({ name }) => fighterNamed(name).weapons.some(({ creatures }) => creatures.length > 0);
    const boss = ACTOR_PACKS.enemies.documents.filter(({ system }) => system.boss).find(places);
    await expectCommandsAnswer(
      stage,
      ["Outrider, level 7", "2 Sappers, level 10"],
      ["4 Veteran Raider", "Raider", boss.name],
    );
    await expect(ask(stage, PARTY, [`Elite ${boss.name}`])).rejects.toThrow(/is a boss/);
    await expect(ask(stage, ["Outrider, level 11"], ["Raider"])).rejects.toThrow(/11/);
  });

  slowTest("the API gives the command's answer for every archetype, at four levels", async () => {
    const stage = await openStage(generation);
    for (const [level, foe] of [
      [1, "Raider"],
      [4, "Veteran Raider"],
      [7, "Elite Enforcer"],
      [10, "Champion Sniper"],
    ]) {
      const party = Object.values(ARCHETYPES).map(({ name }) => `${name}, level ${level}`);
      await expectCommandsAnswer(stage, party, [`7 ${foe}`]);
    }
  });

  test("it knows a world's own rank and archetype, and leaves out a power whose mod is not working", async () => {
    const stage = await openStage(generation);
    const effects = [adding("bonuses.healthPercent", 100)];
    await worldItem(stage, { name: "Old Hand", type: "feature", system: { kind: "rank" }, effects });
    await worldItem(stage, { name: "Drifter", type: "feature", system: { kind: "archetype" } });
    const ray = weapon("Ray", { flat: 999, type: "force" }, { kind: "power", attackBonus: 50 });
    const flags = { "armor-grade": { fromMod: "Item.aaaaaaaaaaaaaaaa" } };
    const drone = await stage.creature({ name: "Drone", items: [{ ...ray, flags }] });
    const dormant = await ask(stage, ["Drifter, level 3"], ["Old Hand Drone"]);
    expect([dormant.foes[0].name, dormant.foes[0].health, dormant.someoneDown]).toEqual(["Old Hand Drone", 40, 0]);
    await stage.play(drone.token(stage.gm).baseActor.createEmbeddedDocuments("Item", [ray]));
    expect((await ask(stage, ["Drifter, level 3"], ["Old Hand Drone"])).someoneDown).toBe(1);
  });

  test("it takes creatures as they stand, and ends their timed effects", async () => {
    const ward = {
      name: "Ward",
      type: "consumable",
      system: { action: "effect" },
      effects: [
        {
          name: "Warded",
          type: "onHit",
          system: { turns: 2 },
          changes: [{ key: "system.immune", mode: 2, value: "force" }],
        },
      ],
    };
    const { stage, gm, hero, raider, hit, attack } = await skirmish(generation, { items: [ward] });
    const ask = () =>
      stage.play(
        gm.globals.armorGrade.forecast(
          { party: [{ bonus: 50, weapon: { parts: [{ flat: 20, type: "force" }] } }], foes: [raider.token(gm)] },
          { fights: 200 },
        ),
      );
    await hit(7);
    const wounded = await ask();
    expect([wounded.foes[0].health, wounded.rounds < 1.2]).toEqual([13, true]);
    await attack("Ward", []);
    const warded = await ask();
    expect([warded.win, warded.rounds > 2, raider.health, hero.health]).toEqual([1, true, 13, 20]);
  });

  test("a player has no button, and the API refuses them", async () => {
    const { stage, player } = await skirmish(generation);
    expect(forecastButton(player)).toBeNull();
    await expect(stage.play(player.globals.armorGrade.forecast({ party: PARTY, foes: ["Raider"] }))).rejects.toThrow(
      /GM/,
    );
  });

  slowTest("the answer follows the counts, and one click places the enemies, once", async () => {
    const stage = await openStage(generation);
    await imported(stage, "Outrider");
    const window = await openForecast(stage);
    const { uuid } = await packed(stage, "Enforcer");
    await window.drop({ type: "Actor", uuid }, ".ag-forecast-result");
    expect(window.text(".ag-advice")).toContain(
      "Only a critical from Outrider's Pump Shotgun wounds Enforcer; load AP Flechette Shells.",
    );
    expect(window.text(".ag-advice")).toMatch(/One more Enforcer makes this (deadly|hopeless)/);
    await window.click("One more Enforcer");
    expect(window.text(".ag-verdict > strong")).toMatch(/Deadly|Hopeless/);
    const place = window.control("Place 2 on Scene");
    await stage.play([place.click(), place.click()]);
    const { tokens } = stage.gm.game.scenes.contents[0];
    expect(tokens.map(({ name }) => name)).toEqual(["Enforcer 1", "Enforcer 2"]);
    expect([window.control("Place 0 on Scene").disabled, stage.gm.game.actors.size]).toEqual([true, 2]);
  });

  /** A window with no party, so that no fights are played, and a function that places some of one actor. */
  async function placing() {
    const stage = await openStage(generation);
    const window = await openForecast(stage);
    async function place({ uuid }, count = 1) {
      for (let added = 0; added < count; added++) await window.drop({ type: "Actor", uuid }, "[data-side=foes]");
      await window.click(`Place ${count} on Scene`);
    }
    return { stage, window, place, tokens: stage.gm.game.scenes.contents[0].tokens };
  }

  test("several of a linked NPC are placed unlinked, and keep their count", async () => {
    const { stage, window, place, tokens } = await placing();
    const [raider, warlord] = [
      await imported(stage, "Raider", { prototypeToken: { actorLink: true } }),
      await imported(stage, "Warlord", { prototypeToken: { actorLink: true } }),
    ];
    await place(raider, 3);
    await place(warlord);
    await place(warlord);
    expect(tokens.map(({ actorLink }) => actorLink)).toEqual([false, false, false, true, false]);
    expect(window.all("[data-side=foes] li strong").map(({ textContent }) => textContent)).toEqual(["3", "2"]);
    expect(window.control("Place 0 on Scene").disabled).toBe(true);
  });

  test("a row's rank changes no actor, and stays through one more, one fewer and placing", async () => {
    const { stage, window, tokens } = await placing();
    const raider = await imported(stage, "Raider", { prototypeToken: { actorLink: true } });
    const before = plain(raider.toObject());
    await window.drop({ type: "Actor", uuid: raider.uuid }, "[data-side=foes]");
    await window.type("Rank of Raider", "veteran");
    await window.click("Place 1 on Scene");
    for (let click = 0; click < 2; click++) await window.click("One more Veteran Raider");
    await window.click("One Veteran Raider fewer");
    await window.drop({ type: "Actor", uuid: raider.uuid }, "[data-side=foes]");
    expect(rowsOf(window)).toEqual(["2 Veteran Raider", "1 Raider"]);
    await window.click("Place 2 on Scene");
    const onScene = () => tokens.map(({ name, actor }) => [name.replace(/ \d$/, ""), actor.system.health.max]);
    const { max } = raider.system.health;
    const veteran = ["Veteran Raider", Math.ceil(1.5 * max)];
    expect([onScene(), rowsOf(window)]).toEqual([
      [veteran, veteran, ["Raider", max]],
      ["2 Veteran Raider", "1 Raider"],
    ]);
    await window.type("Rank of Veteran Raider", "");
    expect([onScene()[0], rowsOf(window)]).toEqual([veteran, ["3 Raider"]]);
    await window.click("Change the Rank of 2 on Scene");
    expect([tokens.map(({ name }) => name).sort(), plain(raider.toObject())]).toEqual([
      ["Raider 1", "Raider 2", "Raider 3"],
      before,
    ]);
  });

  slowTest("the window gives the command's answer for a ready party and a ranked row, and names both", async () => {
    const { stage, window } = await placing();
    const options = () => window.all("[name=add-party] option");
    await window.type("add-party", options().find(({ textContent }) => textContent === "Outrider, level 1").value);
    await window.type("Level of the archetypes", "4");
    await window.drop({ type: "Actor", uuid: (await packed(stage, "Raider")).uuid }, "[data-side=foes]");
    await window.type("Rank of Raider", "veteran");
    const { win, rounds } = await forecastOf(["Veteran Raider"], USUAL_FIGHTS, { party: ["Outrider, level 4"] });
    expect(rowsOf(window, "party")).toEqual(["1 Outrider, level 4"]);
    const [shownWin, shownRounds] = window.all(".ag-verdict dd").map(({ textContent }) => textContent);
    expect(Math.abs(parseFloat(shownWin.replace(/^[<>]/, "")) - 100 * win)).toBeLessThanOrEqual(1);
    expect(shownRounds).toBe(rounds.toFixed(1));
    expect(window.text(".ag-advice")).toContain("One more Veteran Raider makes this");
  });

  test("an enemy that the world has is placed from that actor, with a warning if it differs", async () => {
    const { stage, place, tokens } = await placing();
    const { gm } = stage;
    const untraced = await imported(stage, "Raider", { _stats: {} });
    const renamed = await imported(stage, "Husk", { name: "Walker" });
    const edited = await imported(stage, "Sniper");
    await stage.play(edited.update({ "system.toughness": 2 }));
    for (const name of ["Raider", "Husk", "Sniper"]) await place(await packed(stage, name));
    expect([gm.game.actors.size, tokens.map(({ actorId }) => actorId)]).toEqual([
      3,
      [untraced.id, renamed.id, edited.id],
    ]);
    expect(gm.notices.map(({ text }) => text).filter((text) => text.includes("differs"))).toEqual([
      expect.stringContaining("its own Sniper"),
    ]);
  });

  test("it takes the selected tokens, and says so when there are none", async () => {
    const { stage, gm, hero, raider } = await skirmish(generation);
    const window = await openForecast(stage);
    await window.click("From Combat");
    expect(lastNotice(gm)).toBe("There is no combat. Select some tokens, or pick from the lists.");
    await stage.combat([]);
    await window.click("From Combat");
    expect(lastNotice(gm)).toBe("Nobody is standing in the current combat.");
    select(gm, hero, raider);
    await window.click("From Selected");
    expect([rowsOf(window), window.text(".ag-verdict > strong")]).toEqual([["1 Raider"], "Trivial"]);
  });
});
