import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

for (const { v, theme } of [
  { v: 14, theme: "dark" },
  { v: 13, theme: "light" },
] as const) {
  test(`a GM ranks a token and a forecast's row, as v${v} in the ${theme} theme${REST}`, async ({ table }) => {
    const { gm } = table;
    await table.page.setViewportSize({ width: 1366, height: 768 });
    await table.open({ v, theme, seat: "gm" });
    await gm.token("Raider").click({ button: "right" });
    const hud = gm.frame.locator("#token-hud");
    await hud.getByLabel("Rank").selectOption({ label: "Elite" });
    await expect(gm.token("Elite Raider")).toHaveCount(1);
    await table.screenshot("hud");
    await hud.getByRole("button", { name: "Open Sheet" }).click();
    await hud.getByRole("button", { name: "Open Sheet" }).press("Escape");
    const sheet = gm.frame.locator(".ag-npc");
    await expect(sheet.getByLabel("Rank", { exact: true }).locator(":checked")).toHaveText("Elite");
    await sheet.locator("[data-action=mode]").click();
    await expect(sheet.getByLabel("Boss")).not.toBeChecked();
    await sheet.getByLabel("Boss").hover();
    await table.screenshot("sheet");
    await sheet.getByLabel("Rank", { exact: true }).selectOption({ label: "No rank" });
    await expect(gm.token("Elite Raider")).toHaveCount(0);
    await sheet.locator("[data-action=close]").click();

    await (await gm.sidebar("actors")).getByRole("button", { name: "Forecast" }).click();
    const window = gm.window("Forecast");
    await window.getByLabel("Level of the archetypes").selectOption("4");
    await window.getByLabel("Add a character").selectOption({ label: "Vanguard, level 4" });
    await window.getByLabel("Add an enemy").selectOption({ label: "Sniper" });
    await window.getByLabel("Rank of Sniper").selectOption({ label: "Champion" });
    await window.getByRole("button", { name: "One more Champion Sniper" }).click();
    await expect(window.locator(".ag-verdict > strong")).toHaveText(/Hard|Deadly|Hopeless/, { timeout: 30_000 });
    expect(await table.accessibilityFindings()).toEqual([]);
    await table.screenshot("forecast");
    await window.getByRole("button", { name: "Place 2 on Scene" }).click();
    await expect(gm.token("Champion Sniper", 1)).toHaveCount(1);
  });
}
