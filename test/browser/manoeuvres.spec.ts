import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

test.use({ viewport: { width: 1366, height: 768 } });

/** The Outrider and the Scavengers have the usual manoeuvres, and three Scavengers stand in the open. */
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
}

for (const { v, theme } of [
  { v: 14, theme: "light" },
  { v: 13, theme: "dark" },
] as const) {
  test(`a player Aims and fires, and a squad Braces, as v${v} in the ${theme} theme${REST}`, async ({ table }) => {
    const { gm, player, page } = table;
    await table.open({ v, theme });
    await gm.frame.evaluate(setScene);
    const bar = player.frame.locator("#ag-action-bar");
    const aim = bar.getByRole("button", { name: "Aim", exact: true });
    await player.token("Scavenger").hover();
    await page.keyboard.press("t");
    await aim.hover();
    await expect(player.frame.locator("#tooltip [data-tone=gain]").first()).toContainText("→");
    await table.screenshot("pointing");
    await aim.click();
    await expect(aim).toHaveAttribute("aria-current", "true");
    await expect(player.token("Outrider").locator("img[alt=Aim]")).toBeVisible();
    await player.dice(2, 18);
    await bar.locator(".ag-tile").first().click();
    await expect(player.cards.last()).toContainText("Advantage: Aim");
    await player.dice(14);
    await bar.getByRole("button", { name: "Hide" }).click();
    await player.frame.locator("dialog [data-action=yes]").click();
    await expect(player.cards.last()).toContainText("Passed");
    await bar.locator("#ag-bar-sheet").click();
    await expect(player.window("Outrider").locator(".ag-manoeuvre.ag-on")).toHaveText("Hide");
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
