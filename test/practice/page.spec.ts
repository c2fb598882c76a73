import { expect, test } from "../browser/table.ts";
import { variants } from "../browser/variants.ts";

for (const { theme, tag } of variants({ theme: "dark" }, { theme: "light" })) {
  test(`every tab of the sidebar and the token HUD pass axe in the ${theme} theme${tag}`, async ({ table }) => {
    const { gm } = table;
    await table.open({ theme, seat: "gm" });
    await gm.frame.getByLabel("Chat message").fill("/r 4d4");
    await gm.frame.getByLabel("Chat message").press("Enter");
    await (await gm.sidebar("combat")).getByRole("button", { name: "Add Every Token" }).click();
    await gm.token("Raider").click({ button: "right" });
    await expect(gm.frame.locator("#token-hud")).toBeVisible();
    for (const tab of ["chat", "combat", "actors", "items", "compendium", "settings"] as const) {
      await gm.sidebar(tab);
      expect(await table.accessibilityFindings(["minor", "moderate", "serious", "critical"]), tab).toEqual([]);
    }
  });
}

test("axe looks into the seat that is shown, and not into the other", async ({ table }) => {
  await table.open({ seat: "gm" });
  for (const { frame, name } of [table.gm, table.player]) {
    await frame.evaluate((id) => {
      document.querySelector("#sidebar-tabs").append(Object.assign(document.createElement("button"), { id }));
    }, `nameless-${name}`);
  }
  expect(await table.accessibilityFindings()).toEqual([expect.stringMatching(/^button-name: #nameless-gm/)]);
});

test("what the GM drags onto the grid, moves and hides reaches the player's seat", async ({ table }) => {
  const { gm, player } = table;
  await table.open({ seat: "gm", v: 13 });
  await (await gm.sidebar("compendium")).getByRole("button", { name: "Enemies" }).click();
  await gm.entry("Sniper").dragTo(gm.frame.locator("#board"), { targetPosition: { x: 900, y: 300 } });
  const sniper = () => player.frame.evaluate("game.scenes.active.tokens.getName('Sniper')?.toObject()");
  await expect.poll(sniper).toMatchObject({ actorLink: false });
  const { x, y } = await sniper();
  await gm.token("Sniper").getByRole("button", { name: "Sniper", exact: true }).press("ArrowDown");
  await expect.poll(sniper).toMatchObject({ x, y: y + 100 });
  await gm.token("Sniper").click({ button: "right" });
  await gm.frame.getByRole("button", { name: "Hide" }).click();
  await player.sit();
  await expect(player.token("Raider")).toBeVisible();
  await expect(player.token("Sniper")).toBeHidden();
});

test("the player's sheet covers no token, and a click on an enemy targets it", async ({ table }) => {
  const { player } = table;
  await table.open();
  const sheet = await player.window("Outrider").boundingBox();
  const lefts = await player.frame
    .locator("#board .token")
    .evaluateAll((tokens) => tokens.map((token) => token.getBoundingClientRect().left));
  expect(Math.min(...lefts)).toBeGreaterThan(sheet.x + sheet.width);
  await player.token("Raider", 1).click();
  expect(await player.frame.evaluate("[...game.user.targets].map(({ name }) => name)")).toEqual(["Raider"]);
});
