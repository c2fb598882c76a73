/** The typeface, and the contrast of text on the textures. */
import { contrastsOf, contrastsOver } from "./contrast.ts";
import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

const INKS = ["text", "muted", "accent", "steel", "harm", "good", "caution"]
  .concat(["fire", "cold", "electric", "acid", "necrotic", "psychic"])
  .map((role) => `--ag-${role}`);

/** WCAG's level AA. */
const LEAST_RATIO = 4.5;

const below = (least, contrasts) =>
  contrasts.filter(({ ratio }) => !(ratio >= least)).map(({ text, ratio }) => `${text}: ${ratio.toFixed(2)}`);

/** A texture's address is relative to the system's style sheet, so each is shown by one of that sheet's own rules. */
const MATERIALS = {
  dust: `<div class="window-content"></div>`,
  metal: `<div class="ag-top" style="border-image: none; box-shadow: none"></div>`,
  raised: `<div style="background: var(--ag-raised)"></div>`,
  sunken: `<div style="background: var(--ag-sunken)"></div>`,
};

async function addSwatch({ gm }, html) {
  await gm.frame.evaluate((innerHTML) => {
    document.querySelector("#swatch")?.remove();
    const className = "armor-grade ag-live ag-creature";
    const holder = Object.assign(document.createElement("div"), { id: "swatch", className, innerHTML });
    holder.style.cssText = "position: fixed; z-index: 999999; inset: 0 auto auto 0; display: grid; grid: 630px / 920px";
    document.body.append(holder);
  }, html);
  return gm.frame.locator("#swatch > div");
}

for (const { theme, least } of [
  { theme: "dark", least: 6 },
  { theme: "light", least: 5 },
] as const) {
  test(`every colour of text has a contrast of ${least} on every pixel of dust and metal, in the ${theme} theme${REST}`, async ({
    table,
  }) => {
    await table.open({ theme, seat: "gm" });
    for (const [material, html] of Object.entries(MATERIALS)) {
      const swatch = await addSwatch(table, html);
      expect.soft(below(least, await contrastsOver(swatch, INKS)), material).toEqual([]);
    }
  });

  test(`no rivet, chip or stripe lies behind text, in the ${theme} theme${REST}`, async ({ table }) => {
    const { gm } = table;
    await table.open({ theme, seat: "gm" });
    await gm.frame.addStyleTag({ content: "#notifications, #tooltip { display: none }" });
    async function check(root, sample) {
      await expect(root).toContainText(sample);
      const contrasts = await contrastsOf(root);
      expect.soft(contrasts.map(({ text }) => text)).toContain(sample);
      expect.soft(below(LEAST_RATIO, contrasts), sample).toEqual([]);
    }
    async function checkWindow(title, sample) {
      await check(gm.window(title), sample);
      await gm.window(title).getByRole("button", { name: "Close Window" }).click();
    }
    const show = (name) =>
      gm.frame.evaluate(async (wanted) => {
        const found = game.actors.getName(wanted) ?? game.actors.getName("Outrider").items.getName(wanted);
        await found.sheet.render({ force: true });
      }, name);

    await gm.dice(18, 4, 4, 1, 2);
    await gm.frame.evaluate(async () => {
      const [hero, raider] = canvas.scene.tokens.contents;
      await hero.actor.items.getName("Pump Shotgun").use({ targets: [raider] });
      hero.object.control();
      await Actor.create({ name: "Wren", type: "character" });
    });
    await expect(gm.cards.last().getByRole("button", { name: "Undo" })).toBeVisible();
    await check(gm.frame.locator("#chat"), "damage");
    await check(gm.frame.locator("#ag-action-bar"), "Outrider");

    await show("Outrider");
    for (const tab of ["Combat", "Skills", "Traits", "Gear", "Features", "Effects"]) {
      await gm.window("Outrider").getByRole("button", { name: tab, exact: true }).click();
      await check(gm.window("Outrider"), tab);
    }
    await checkWindow("Outrider", "Toughness");
    await show("Enforcer");
    await checkWindow("Enforcer", "Heavy Armor");
    await show("Pump Shotgun");
    await checkWindow("Pump Shotgun", "Quantity");
    await show("Wren");
    await gm.frame.getByRole("button", { name: "Build", exact: true }).click();
    await checkWindow("Build a Character", "Archetype");
    await (await gm.sidebar("actors")).getByRole("button", { name: "Forecast" }).click();
    await gm.frame.getByLabel("Add an enemy").selectOption({ label: "Warlord, level 1" });
    await checkWindow("Forecast", "Party wins");
  });
}

test(`one dark speck is enough to fail the text that lies on it${REST}`, async ({ table }) => {
  await table.open({ theme: "light", seat: "gm" });
  const specked = "linear-gradient(#333 0 0) 12px 9px / 1px 1px no-repeat, var(--ag-surface)";
  const swatch = await addSwatch(table, `<div style="background: ${specked}"></div>`);
  expect(below(LEAST_RATIO, await contrastsOver(swatch, INKS))).toHaveLength(INKS.length);
  await swatch.evaluate((element) => (element.innerHTML = "Specked<br>Clear"));
  expect(below(LEAST_RATIO, await contrastsOf(swatch))).toEqual([expect.stringMatching(/^Specked/)]);
});

test(`a name is set in the display typeface, and in a bold stand-in where that lacks its script${REST}`, async ({
  table,
}) => {
  const { player, page } = table;
  await table.open();
  await player.frame.evaluate(() => game.user.character.update({ name: "Łódź Рейдер" }).then(() => null));
  await expect(player.frame.locator(".ag-creature .window-title")).toContainText("Łódź");
  await player.frame.evaluate(() => document.fonts.ready.then(() => null));

  const session = await page.context().newCDPSession(page);
  await session.send("DOM.getDocument", { depth: -1, pierce: true });
  await session.send("CSS.enable");
  const { searchId } = await session.send("DOM.performSearch", { query: ".ag-creature .window-title" });
  const { nodeIds } = await session.send("DOM.getSearchResults", { searchId, fromIndex: 0, toIndex: 1 });
  const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId: nodeIds[0] });
  const others = fonts.filter(({ familyName }) => !familyName.startsWith("Saira Stencil"));
  expect(others).toEqual([
    expect.objectContaining({ glyphCount: "Рейдер".length, postScriptName: expect.stringContaining("Bold") }),
  ]);
});
