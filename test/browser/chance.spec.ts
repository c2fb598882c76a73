import { expect, test } from "./table.ts";

test.use({ viewport: { width: 1366, height: 768 } });

for (const [v, theme] of [
  [13, "light"],
  [14, "dark"],
] as const) {
  test(`a GM sees the party's chance, and whom an enemy suits, as v${v} @rest`, async ({ table }) => {
    await table.open({ v, theme, seat: "gm" });
    const { gm, player } = table;
    const tracker = await gm.sidebar("combat");
    for (const name of ["Add Every Token", "Roll All", "Begin Combat"])
      await tracker.getByRole("button", { name }).click();
    const line = tracker.locator(".ag-tracker-chance");
    await expect(line.locator("strong")).toHaveText(/\d%/, { timeout: 30_000 });
    await expect(player.frame.locator(".ag-tracker-chance")).toHaveCount(0);

    await gm.token("Raider").dblclick();
    const suits = gm.frame.locator(".ag-suits");
    await expect(suits).toContainText("for a party of level 1");
    await table.screenshot("measured");
    await gm.frame.locator("select[name=rank]").selectOption({ label: "Elite" });
    await expect(line).toContainText("out of date");
    await expect(suits).toContainText("Not worked out");
    await table.screenshot("changed");
    await suits.getByRole("button", { name: "Work It Out" }).click();
    await expect(suits).toContainText(/Four are a fair fight for a party of level [2-9]/, { timeout: 60_000 });
    await expect(line).not.toContainText("out of date", { timeout: 30_000 });
    expect(await table.accessibilityFindings()).toEqual([]);
  });
}
