import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, defineConfig } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const SELF_CHECK = "**/self-check/*.spec.ts";

function findBrowser(): string {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = process.env.CHROME_PATH ?? [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
  if (found) return found;
  throw new Error(
    "The browser tests need Chrome or Chromium. Put one on PATH, name it in CHROME_PATH, or run `npx playwright install chromium`.",
  );
}

export default defineConfig({
  testDir: "test",
  testMatch: "**/*.spec.ts",
  outputDir: join(process.env.ARMOR_GRADE_OUT ?? ".", "test-results"),
  // A test spends much of its time waiting for frames, so a third worker keeps two cores busy.
  workers: 3,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  projects: [
    // The self-check spends most of its half minute waiting, so it starts first and the others run meanwhile.
    { name: "self-check", testMatch: SELF_CHECK },
    { name: "table", testIgnore: SELF_CHECK },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    // With no graphics card Chromium emulates one, which is slower than drawing without.
    launchOptions: { executablePath: findBrowser(), args: ["--disable-background-networking", "--disable-gpu"] },
  },
});
