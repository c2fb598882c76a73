import { expect, test } from "vitest";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  fight,
  lastNotice,
  onBothVersions,
  shotgun,
  skirmish,
  target,
} from "../support/table.ts";
import { itemsOf, sheetOf, shells, topWindow, use, ward } from "./support.ts";

const windowsOf = (tab, selector) => [...tab.document.querySelectorAll(`.application${selector}`)];
const openMenu = (stage, tab, key) =>
  stage.play(new (tab.game.settings.menus.get(`armor-grade.${key}`).type)().render(true));

onBothVersions("Cards", (generation) => {
  test("K1: a card says how many boxes it marked N, and healing floats the boxes that it cleared", async () => {
    const { stage, gm, player, raider, attack } = await skirmish(generation, { raider: { health: 6 } });
    const card = await attack("necrotic", [19, 12], { extra: [{ dice: "3", type: "necrotic" }] });
    expect(cardText(gm, card)).toMatch(/6 marked N.*15 damage/);
    await stage.play(gm.globals.armorGrade.heal(raider.token(gm), 6));
    expect(player.floats.at(-1).text).toBe("+3");
  });

  test("K3: no card offers to put out a fire that is out", async () => {
    const { stage, gm, raider, step } = await fight(generation, { burning: 1 });
    for (const move of ["startCombat", "nextTurn", "nextTurn", "nextTurn"]) await step(move, 1);
    const buttons = () => gm.document.querySelectorAll("[data-card-action=putOut]").length;
    expect(buttons()).toBe(2);
    await stage.play(raider.actor(gm).toggleStatusEffect("burning"));
    expect(buttons()).toBe(0);
  });

  test("K3: a negative amount is refused, by any route", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    target(gm, raider);
    const message = await stage.play(gm.globals.ChatMessage.create({ content: "[[/damage -5]] [[/heal -5]]" }));
    for (const link of drawn(gm, message).querySelectorAll(".ag-link")) await stage.play(link.click());
    expect(gm.notices.map(({ text }) => text)).toEqual(Array(2).fill(expect.stringContaining("-5 is negative")));
    await expect(stage.play(raider.actor(gm).applyDamage({ flat: -5, type: "fire" }))).rejects.toThrow("negative");
    expect(cardsOf(gm)).toEqual([]);
  });

  test("K3: a Burning effect that is switched off burns nobody, until it is switched on", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const data = { name: "Embers", statuses: ["burning"], disabled: true };
    const [effect] = await stage.play(raider.actor(gm).createEmbeddedDocuments("ActiveEffect", [data]));
    expect([raider.stacks, raider.actor(gm).statuses.size]).toEqual([{}, 0]);
    await stage.play(effect.update({ disabled: false }));
    expect([raider.stacks, effectNames(raider), effect.statuses.size]).toEqual([
      { burning: 1 },
      ["Burning", "Embers"],
      0,
    ]);
  });

  test("K11: the API names a wrong argument before it rolls, asks or opens anything", async () => {
    const { stage, gm, hero, raider } = await skirmish(generation);
    const [api, item, token] = [gm.globals.armorGrade, hero.actor(gm).items.getName("force"), raider.token(gm)];
    const calls = {
      bonus: [
        () => api.attack(item, { bonus: "2" }),
        () => api.attack(item, { bonus: "2", dialog: true }),
        () => item.use({ bonus: 1.5 }),
      ],
      cover: [() => api.attack(item, { cover: "full" }), () => api.odds(item, token, { cover: "full" })],
      dice: [() => api.damage(token, { dice: 5, type: "fire" })],
      flat: [() => api.damage(token, { flat: 5000, type: "fire" })],
      "extra.0.flat": [() => api.attack(item, { extra: [{ flat: 5000, type: "fire" }] })],
      flammability: [() => api.attack(item, { flammability: "soggy" })],
      hits: [() => api.heal(token)],
    };
    for (const [name, wrong] of Object.entries(calls)) {
      for (const call of wrong) await expect(stage.play(call())).rejects.toThrow(`"${name}" is wrong`);
    }
    expect([cardsOf(gm), windowsOf(gm, "")]).toEqual([[], []]);
  });
});

onBothVersions("Sheets", (generation) => {
  async function opened(items = []) {
    const scene = await skirmish(generation, { items, latency: () => 20, hero: { armor: { class: "medium" } } });
    target(scene.player, scene.raider);
    const sheet = await sheetOf(scene.stage, scene.player, scene.hero.actor(scene.player));
    /** As a browser does: each half goes to whatever is under the pointer by then. */
    async function doubleClick(find, pause = 150) {
      for (const detail of [1, 2]) {
        const control = typeof find === "string" ? sheet.control(find) : find();
        control.dispatchEvent(
          new scene.player.globals.MouseEvent("click", { bubbles: true, cancelable: true, detail }),
        );
        await scene.table.advance(pause);
      }
      await scene.table.settle();
    }
    return { ...scene, sheet, doubleClick };
  }

  test.each([10, 450])(
    "K4: a double click of %i ms counts once, with no warning, but twice on a counter",
    async (pause) => {
      const { player, hero, sheet, doubleClick } = await opened([
        shotgun({ ammo: { kind: "shell" } }),
        shells(5),
        ward("fire", 2),
        ward("cold"),
      ]);
      for (const label of [
        "Attack with Shotgun",
        "Fit fire ward into the worn suit",
        "Delete Shells",
        "Attack options for Shotgun",
      ])
        await doubleClick(label, pause);
      await doubleClick(() => sheet.all("[data-action=addStack]")[1], pause);
      expect([hero.stacks, windowsOf(player, "").length]).toEqual([{ chilled: 2 }, 3]);
      await doubleClick(() => sheet.all("[data-action=rest]")[0], pause);
      await sheet.click("Fit cold ward into the worn suit");
      await doubleClick(() => sheet.all("[data-action=takeOut]")[0], pause);
      expect([
        cardsOf(player).length,
        itemsOf(hero, "Shells")[0].system.quantity,
        [...hero.actor(player).system.wards],
      ]).toEqual([2, 4, ["cold"]]);
      expect(player.notices.filter(({ type }) => type !== "info")).toEqual([]);
    },
  );

  test("K4: a window that is opened again keeps what was typed, and still works", async () => {
    const { stage, gm, player, sheet } = await opened([shotgun()]);
    await sheet.click("Attack options for Shotgun");
    const dialog = topWindow(stage, player);
    dialog.control("bonus").value = "7";
    await sheet.click("Attack options for Shotgun");
    await stage.play(dialog.root.requestSubmit());
    expect([cardsOf(gm)[0].rolls[0].formula, windowsOf(player, ".ag-attack-dialog")]).toEqual(["1d20 + 7", []]);

    await openMenu(stage, gm, "houseRulesPage");
    topWindow(stage, gm).control("evasionBase").value = "11";
    await openMenu(stage, gm, "houseRulesPage");
    await stage.play(topWindow(stage, gm).root.requestSubmit());
    expect([gm.game.settings.get("armor-grade", "houseRules").evasionBase, windowsOf(gm, "")]).toEqual([11, []]);
    await openMenu(stage, gm, "houseRulesPage");
    expect(windowsOf(gm, "")).toHaveLength(1);
  });

  test("K9: notes that were not saved are saved as the sheet closes", async () => {
    const { stage, player, hero, sheet } = await opened();
    const editor = (selector) => sheet.root.querySelector(`[name="system.notes"] ${selector}`);
    editor(".toggle").click();
    editor("textarea").value = "<p>Owes me.</p>";
    await stage.play(hero.actor(player).sheet.close());
    expect(hero.stored.system.notes).toBe("<p>Owes me.</p>");
  });

  test("K9: a skill that is removed and typed in again keeps its training, and one is dropped only after a question", async () => {
    const { stage, gm, hero } = await opened();
    await stage.play(
      gm.game.settings.set("armor-grade", "skills", { list: [{ id: "own", name: "Riding", ability: "dex" }] }),
    );
    await stage.play(hero.actor(gm).update({ system: { skills: ["own"] } }));
    const ids = () => gm.game.settings.get("armor-grade", "skills").list.map(({ id }) => id);
    for (const name of ["riding", "Driving"]) {
      await openMenu(stage, gm, "skillsPage");
      const page = use(stage, gm, windowsOf(gm, "#ag-skills")[0]);
      await stage.play(page.all("[data-action=remove]")[0].click());
      await stage.play(page.all("[data-action=add]")[0].click());
      page.all("input[type=text]")[0].value = name;
      await stage.play(page.root.requestSubmit());
      expect(ids()).toEqual(["own"]);
    }
    await topWindow(stage, gm).click("Yes");
    expect(ids()).not.toContain("own");
  });

  test("K10: a weapon's quantity shows, and with none it cannot attack", async () => {
    const { stage, player, hero, sheet } = await opened([shotgun({ quantity: 3 })]);
    expect(sheet.text()).toContain("3 carried");
    await stage.play(
      hero
        .actor(player)
        .items.getName("Shotgun")
        .update({ system: { quantity: 0 } }),
    );
    await sheet.click("Attack with Shotgun");
    expect([cardsOf(player), lastNotice(player)]).toEqual([[], "There is no Shotgun left."]);
  });

  test("K10: +1 in Level is one more, and 16 in Strength asks whether +3 was meant", async () => {
    const { stage, player, hero, sheet } = await opened();
    await sheet.type("Level", "+1");
    expect(hero.stored.system.level).toBe(2);
    for (const [answer, str] of [
      ["Close Window", 0],
      ["Yes", 3],
      ["No", 16],
    ]) {
      await sheet.type("Strength", "16");
      expect(topWindow(stage, player).text()).toContain("Did you mean +3?");
      await topWindow(stage, player).click(answer);
      expect(hero.stored.system.abilities.str).toBe(str);
    }
    await sheet.type("Strength", "+9");
    expect(hero.stored.system.abilities.str).toBe(9);
  });
});
