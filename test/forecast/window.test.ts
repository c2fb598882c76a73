import { expect, test } from "vitest";
import { topWindow } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage, select, skirmish } from "../support/table.ts";
import { forecastOf, imported, packed, PARTY } from "./support.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";

const buttonIn = (tab) => tab.document.querySelector('[data-ag-button="Forecast.title"]');

onBothVersions("The forecast", (generation) => {
  async function open(stage) {
    await stage.play(buttonIn(stage.gm).click());
    return topWindow(stage, stage.gm);
  }

  test("the API gives the command's answer for every enemy", async () => {
    const stage = await openStage(generation);
    for (const { name } of ACTOR_PACKS.enemies.documents) {
      const answer = await stage.play(
        stage.gm.globals.armorGrade.forecast({ party: PARTY, foes: [`2 ${name}`] }, { fights: 10 }),
      );
      expect(JSON.parse(JSON.stringify(answer)), name).toMatchObject(await forecastOf([`2 ${name}`], 10));
    }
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
    expect(buttonIn(player)).toBeNull();
    await expect(stage.play(player.globals.armorGrade.forecast({ party: PARTY, foes: ["Raider"] }))).rejects.toThrow(
      /GM/,
    );
  });

  test("the answer follows the counts, and one click places the enemies, once", async () => {
    const stage = await openStage(generation);
    await imported(stage, "Outrider");
    const window = await open(stage);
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

  test("it takes the selected tokens, and says so when there are none", async () => {
    const { stage, gm, hero, raider } = await skirmish(generation);
    const window = await open(stage);
    await window.click("From Combat");
    expect(lastNotice(gm)).toBe("Nobody is standing in the current combat.");
    select(gm, hero, raider);
    await window.click("From Selected");
    expect([window.text("[data-side=foes] li"), window.text(".ag-verdict > strong")]).toEqual([
      "Raider − 1 +",
      "Trivial",
    ]);
  });
});
