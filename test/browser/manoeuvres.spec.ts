import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

test.use({ viewport: { width: 1366, height: 768 } });

/** The Outrider and the Scavengers have the usual manoeuvres, and three Scavengers stand in the open, in a combat. */
async function setScene() {
  const { scene } = canvas;
  const usual = (await game.packs.get("armor-grade.weapons").getDocuments()).filter(({ name }) =>
    ["Aim", "Brace", "Guard", "Hide", "Shove", "Stand Up"].includes(name),
  );
  for (const actor of ["Outrider", "Scavenger"].map((name) => game.actors.getName(name))) {
    const lacking = usual.filter(({ name }) => !actor.items.getName(name));
    await actor.createEmbeddedDocuments(
      "Item",
      lacking.map((item) => item.toObject()),
    );
  }
  await scene.deleteEmbeddedDocuments(
    "Token",
    scene.tokens.filter(({ actorLink }) => !actorLink).map(({ id }) => id),
  );
  await scene.deleteEmbeddedDocuments(
    "Wall",
    scene.walls.map(({ id }) => id),
  );
  const { x, y } = scene.tokens.getName("Outrider");
  const squad = [-100, 0, 100].map((down) =>
    game.actors.getName("Scavenger").getTokenDocument({ x: x + 300, y: y + down }),
  );
  await scene.createEmbeddedDocuments("Token", await Promise.all(squad));
  await TokenDocument.createCombatants(scene.tokens.contents);
  await game.combat.updateEmbeddedDocuments(
    "Combatant",
    game.combat.combatants.map(({ id, actor }) => ({ _id: id, initiative: actor.type === "npc" ? 5 : 20 })),
  );
  await game.combat.startCombat();
}

for (const { v, theme } of [
  { v: 14, theme: "light" },
  { v: 13, theme: "dark" },
] as const) {
  test(`a player Aims and fires, and a squad Braces, as v${v} in the ${theme} theme${REST}`, async ({ table }) => {
    const { gm, player } = table;
    await table.open({ v, theme });
    await gm.frame.evaluate(setScene);
    const bar = player.frame.locator("#ag-action-bar");
    const aim = bar.getByRole("button", { name: "Aim", exact: true });
    await player.token("Scavenger").click();
    await expect(bar.locator(".ag-tile-mean").first()).toBeVisible();
    await aim.hover();
    const tooltip = player.frame.locator("#tooltip");
    await expect(tooltip).toContainText(/against Scavenger 1.*→.*gain.*against Outrider.*→.*cost/s);
    await expect(tooltip).toBeInViewport({ ratio: 1 });
    await table.screenshot("pointing");
    await expect(tooltip).toBeVisible();
    await aim.click();
    await expect(aim).toHaveAttribute("aria-current", "true");
    await expect(player.token("Outrider").locator("img[alt=Aim]")).toBeVisible();
    await player.dice(2, 18, 1, 1, 1, 1);
    await bar.locator(".ag-tile").first().click();
    await expect(player.cards.last()).toContainText(/Scavenger 1.*Advantage: Aim/s);
    await player.dice(14);
    await bar.getByRole("button", { name: "Hide" }).click();
    await player.frame.locator("dialog [data-action=yes]").click();
    await expect(player.cards.last()).toContainText("Passed");
    await bar.locator("#ag-bar-sheet").click();
    await expect(player.window("Outrider").locator(".ag-manoeuvre.ag-on")).toHaveText("Hide");
    await player.window("Outrider").locator(".ag-manoeuvres").scrollIntoViewIfNeeded();
    await table.screenshot("sheet");
    expect(await table.accessibilityFindings()).toEqual([]);

    await gm.sit();
    await gm.token("Scavenger").click();
    const squadBar = gm.frame.locator("#ag-action-bar");
    await squadBar.getByRole("button", { name: "Select all 3" }).click();
    await squadBar.getByRole("button", { name: "Brace" }).click();
    await expect(gm.cards.last()).toContainText("Scavenger ×3");
    await expect(gm.frame.locator("#board .token img[alt=Brace]")).toHaveCount(3);
    await squadBar.getByRole("button", { name: "Guard" }).hover();
    await table.screenshot("squad");
  });
}

test(`arrows count and reach the tiles that do not fit, which then stay put${REST}`, async ({ table }) => {
  const { gm, player } = table;
  await table.open({ v: 14, theme: "dark" });
  await gm.frame.evaluate(setScene);
  const bar = player.frame.locator("#ag-action-bar");
  const more = bar.getByRole("button", { name: "More to the right" });
  const tiles = bar.locator(".ag-tile");
  await expect(tiles.first()).toBeVisible();
  await expect(more).toBeHidden();
  const first = await tiles.first().boundingBox();
  await gm.frame.evaluate(async () => {
    const weapons = ["Axe", "Bow", "Club"].map((name) => ({ name, type: "weapon" }));
    await game.actors.getName("Outrider").createEmbeddedDocuments("Item", weapons);
  });
  await expect(more).toHaveAttribute("data-count", /[34]/);
  expect(await tiles.first().boundingBox()).toEqual(first);
  await player.token("Scavenger").click();
  await bar.getByRole("button", { name: "Aim", exact: true }).hover();
  await expect(player.frame.locator("#tooltip")).toContainText("Standard level 1 attacks at +4");
  await table.screenshot("arrows");
  await more.click();
  await expect(more).toBeDisabled();
  await expect(tiles.last()).toBeInViewport({ ratio: 0.95 });
  const last = await tiles.last().boundingBox();
  await bar.getByRole("button", { name: "Brace" }).click();
  await expect(bar.locator(".ag-on")).toHaveText("Brace");
  await expect.poll(async () => (await tiles.last().boundingBox())?.x).toBe(last?.x);
  await bar.getByRole("button", { name: "More to the left" }).click();
  await expect(tiles.first()).toBeInViewport({ ratio: 0.95 });
  expect(await table.accessibilityFindings()).toEqual([]);
});
