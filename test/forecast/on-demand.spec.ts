import { basename, dirname } from "node:path";
import { SITE } from "../../practice/headless/site.ts";
import { serve } from "../../tools/serve.ts";
import { expect, PracticePage, test } from "../browser/table.ts";

test("under a route prefix, and with a query string on the entry, the tools load when opened and the system runs once", async ({
  page,
}) => {
  const table = new PracticePage(page, `${await serve(dirname(SITE), 0)}${basename(SITE)}/`);
  await page.route("**/system.json", async (route) => {
    const manifest = await (await route.fetch()).json();
    await route.fulfill({ json: { ...manifest, esmodules: ["armor-grade.mjs?v=1"] } });
  });
  const fetched = [];
  page.on("request", (request) => {
    const [, script] = request.url().split("/systems/armor-grade/");
    if (script?.includes(".mjs") && request.frame().name() === "gm") fetched.push(script);
  });
  await table.open({ seat: "gm" });
  expect(fetched).toEqual(["armor-grade.mjs?v=1", expect.stringMatching(/^main-/)]);

  const { gm } = table;
  for (const [tab, label, id] of [
    ["actors", "Forecast.title", "ag-forecast"],
    ["items", "Gear.import", "ag-gear-import"],
    ["items", "Lab.title", "ag-lab"],
  ]) {
    await (await gm.sidebar(tab)).locator(`[data-ag-button="${label}"]`).dispatchEvent("click");
    await expect(gm.frame.locator(`#${id}`)).toBeVisible();
  }
  expect(fetched.filter((script) => /^(armor-grade|main)/.test(script))).toHaveLength(2);
  expect(await table.takeErrors()).toEqual([]);
});
