import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

for (const { v, theme } of [
  { v: 14, theme: "dark" },
  { v: 13, theme: "light" },
] as const) {
  test(`a GM forecasts a fight and places its enemies, as v${v} in the ${theme} theme${REST}`, async ({ table }) => {
    const { gm } = table;
    await table.open({ v, theme, seat: "gm" });
    await (await gm.sidebar("actors")).getByRole("button", { name: "Forecast" }).click();
    const window = gm.window("Forecast");
    for (const label of ["Vanguard", "Sharpshooter", "Mystic"])
      await window.getByLabel("Add a character").selectOption({ label });
    await gm.entry("Enforcer").dragTo(window.locator(".ag-forecast-result"));
    await expect(window.locator(".ag-verdict > strong")).toHaveText("Trivial");
    await window.getByLabel("Add an enemy").selectOption({ label: "Warlord, level 1" });
    await window.getByRole("button", { name: "One more Enforcer" }).press("Enter");
    await expect(window.getByRole("button", { name: "One more Enforcer" })).toBeFocused();
    await expect(window.locator(".ag-advice")).toContainText("One more Warlord makes this hard.", {
      timeout: 30_000,
    });
    expect(await table.accessibilityFindings()).toEqual([]);
    await table.screenshot("forecast");
    if (process.env.UPDATE_IMAGES && theme === "dark") await window.screenshot({ path: "docs/images/forecast.png" });
    const place = window.getByRole("button", { name: "on Scene" });
    const enabled = await place.evaluate((button) => getComputedStyle(button).backgroundColor);
    const tokens = gm.frame.locator("#board .token");
    const before = await tokens.count();
    await window.getByRole("button", { name: "Place 3 on Scene" }).dblclick();
    await expect(gm.token("Warlord")).toHaveCount(1);
    await expect(tokens).toHaveCount(before + 3);
    await expect(place).toBeDisabled();
    await expect(place).not.toHaveCSS("background-color", enabled);
  });
}
