import { expect, test } from "vitest";
import { adding, dragOf, shells, topWindow, worldItem } from "../sheets/support.ts";
import { lastNotice, onBothVersions, skirmish, textOf, weapon } from "../support/table.ts";

const maul = weapon("Maul", { dice: "1d12 + @abilities.str", type: "bludgeoning" }, { kind: "melee", ability: "str" });
const gun = weapon("Gun", { dice: "4d4", type: "piercing" }, { ammo: { kind: "shell" } });
const pointBlank = { name: "Point Blank", type: "feature", effects: [adding("extraDamage", "1d4 piercing")] };

onBothVersions("The lab", (generation) => {
  /** A hero with Strength 3, an unarmored raider, and an empty lab. */
  async function opened(items) {
    const scene = await skirmish(generation, { items, hero: { system: { abilities: { str: 3 } } } });
    const { stage, gm, hero, raider } = scene;
    await stage.play(gm.document.querySelector('[data-ag-button="Lab.title"]').click());
    const lab = topWindow(stage, gm);
    await lab.click("Clear");
    const held = (name) => hero.actor(gm).items.getName(name);
    return {
      ...scene,
      lab,
      held,
      drop: (item) => lab.drop(dragOf(item), ".ag-lab-map"),
      unarmored: () => lab.all("tbody td:first-of-type").map(textOf),
      atTable: async (name, options) =>
        (await stage.play(gm.globals.armorGrade.odds(held(name), raider.token(gm), options))).mean.toFixed(1),
    };
  }

  test("a held weapon has the table's own figures, with an effect's extra damage and an ability in its formula", async () => {
    const { held, drop, unarmored, atTable } = await opened([gun, maul, pointBlank]);
    for (const name of ["Gun", "Maul"]) await drop(held(name));
    expect(unarmored()).toEqual([await atTable("Gun"), await atTable("Maul")]);
  });

  test("a power whose mod is not working gets no row", async () => {
    const dart = { ...gun, name: "Dart", flags: { "armor-grade": { fromMod: "Item.gone" } } };
    const { held, drop, unarmored, atTable } = await opened([dart, maul]);
    for (const name of ["Dart", "Maul"]) await drop(held(name));
    expect(unarmored()).toEqual([await atTable("Maul")]);
  });

  test("dropped ammunition is fired as it would be at the table", async () => {
    const piercing = { ...shells(5, { ap: 2, price: 9 }), name: "Spikes" };
    const { lab, held, drop } = await opened([gun, shells(5), piercing, pointBlank]);
    for (const name of ["Gun", "Spikes"]) await drop(held(name));
    const [usual, loaded] = lab.all("tbody th small").map(textOf);
    expect([usual, loaded]).toEqual([expect.not.stringContaining("AP"), expect.stringMatching(/1d4.*AP II/)]);
  });

  test("a weapon that nobody holds is wielded with the assumed modifier, in its formula too", async () => {
    const { stage, lab, drop, unarmored, atTable } = await opened([maul]);
    await drop(await worldItem(stage, maul));
    expect(unarmored()).toEqual([await atTable("Maul")]);
    await lab.type("ability", "0");
    expect(Number(unarmored()[0])).toBeLessThan(Number(await atTable("Maul")));
  });

  test("a prone creature is easier to hit with a blade and harder with a gun, and the plot says why", async () => {
    const { stage, gm, lab, raider, held, drop, unarmored } = await opened([gun, maul]);
    await stage.play(raider.actor(gm).toggleStatusEffect("prone"));
    for (const name of ["Gun", "Maul"]) await drop(held(name));
    await lab.drop({ type: "Actor", uuid: raider.uuid }, ".ag-lab-map");
    const changes = lab.all("tbody td:last-child").map((cell, row) => Math.sign(textOf(cell) - unarmored()[row]));
    expect(changes).toEqual([-1, 1]);
    await stage.play(lab.all("tbody td:last-child input")[1].click());
    expect(lab.text(".ag-lab-plot")).toMatch(/Advantage: .*prone/);
  });

  test("a refused number gives way to the one in use, and the next change counts", async () => {
    const { gm, lab, held, drop, unarmored } = await opened([maul]);
    await drop(held("Maul"));
    const [before] = unarmored();
    const refused = { ability: ["21", "1.5"], health: ["0", ""] };
    for (const [name, kept] of Object.entries({ ability: "3", health: "20" })) {
      for (const typed of refused[name]) {
        gm.notices.length = 0;
        await lab.type(name, typed);
        expect([lastNotice(gm), lab.control(name).value]).toEqual([expect.stringContaining("whole number"), kept]);
      }
    }
    await lab.type("mode", "advantage");
    expect(Number(unarmored()[0])).toBeGreaterThan(Number(before));
  });
});
