import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { icons as gameIcons } from "@iconify-json/game-icons";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ACTOR_PACKS, ALL_ACTORS, ITEM_PACKS } from "../../src/packs/index.ts";
import { journalOf } from "../../src/packs/journal.ts";
import { CONDITIONS } from "../../src/rules/conditions.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { buildFont } from "../../tools/build-font.ts";
import { buildIcons } from "../../tools/build-icons.ts";
import { buildPacks } from "../../tools/build-packs.ts";
import { buildTextures } from "../../tools/build-textures.ts";
import { EVERY_EFFECT, EVERY_ITEM } from "./support.ts";

const dist = mkdtempSync(join(tmpdir(), "armor-grade-test-"));
const read = (...path) => readFileSync(join(dist, ...path), "utf8");
const journal = journalOf(readFileSync("docs/rules.md", "utf8"));

beforeAll(() => Promise.all([buildPacks(dist), buildIcons(dist)]), 60_000);
afterAll(() => rmSync(dist, { recursive: true }));

describe("packs", () => {
  const packs = { ...ACTOR_PACKS, ...ITEM_PACKS, rules: { folders: [], documents: [journal] } };
  const byId = (documents) => Object.fromEntries(documents.map((document) => [document._id, document]));

  function unstamped(key, value) {
    if (value?._id) expect(value._stats).toMatchObject({ coreVersion: "13.347", systemId: "armor-grade" });
    return key === "_key" || key === "_stats" ? undefined : value;
  }

  test("the nine packs are built", () => {
    expect(readdirSync(join(dist, "packs")).sort()).toEqual([
      "adventure",
      "armor",
      "characters",
      "enemies",
      "features",
      "gear",
      "objects",
      "rules",
      "weapons",
    ]);
  });

  test.each(Object.entries(packs))("%s comes back whole from Foundry's CLI", async (name, { folders, documents }) => {
    await extractPack(join(dist, "packs", name), join(dist, "extracted", name));
    const extracted = readdirSync(join(dist, "extracted", name)).map((file) =>
      JSON.parse(read("extracted", name, file)),
    );
    expect(byId(JSON.parse(JSON.stringify(extracted, unstamped)))).toEqual(byId([...folders, ...documents]));
  });
});

describe("icons", () => {
  test("every icon that a document names exists", () => {
    const named = [...ALL_ACTORS, ...EVERY_ITEM, ...EVERY_EFFECT].map(({ img }) => img);
    expect(named.filter((img) => !existsSync(img.replace(/^systems\/armor-grade/, dist)))).toEqual([]);
  });

  test("there is one for each status, count of stacks, condition and type", () => {
    const counts = [...Array.from({ length: 20 }, (_, index) => index + 1), "many"];
    const stacks = ["chilled", "distracted", "corroding", "stunned"].flatMap((status) =>
      counts.map((count) => `${status}-${count}`),
    );
    const types = [
      "object",
      "armor",
      "mod",
      "weapon",
      "consumable",
      "ammunition",
      "feature",
      "gear",
      "character",
      "npc",
      "effect",
    ];
    const expectFiles = (folder, names) =>
      expect(readdirSync(join(dist, "icons", folder)).sort()).toEqual(names.map((name) => `${name}.svg`).sort());
    expectFiles("statuses", [
      ...STATUSES,
      ...stacks,
      ...CONDITIONS,
      "stable",
      "wrecked",
      ...counts.slice(0, 20).map((turns) => `dying-${turns}`),
    ]);
    expectFiles("types", types);
    expect(read("icons/statuses/chilled-7.svg")).toContain(">7</text>");
    expect(read("icons/statuses/stunned-many.svg")).toContain(">20+</text>");
  });

  test("every token has the same rim, of grey steel, so that none tells a side", () => {
    const files = ["types/character.svg", "types/npc.svg"].concat(
      readdirSync(join(dist, "icons/creatures")).map((file) => `creatures/${file}`),
    );
    // What is drawn before the face, which has a radius of 209.
    const rims = new Set(files.map((file) => read("icons", file).split('r="209"')[0]));
    expect(rims.size).toBe(1);
    const colours = [...[...rims][0].matchAll(/#(\w\w)(\w\w)(\w\w)"/g)];
    const spreads = colours.map(([, ...channels]) => {
      const values = channels.map((channel) => Number.parseInt(channel, 16));
      return Math.max(...values) - Math.min(...values);
    });
    expect(spreads.length).toBeGreaterThan(2);
    expect(Math.max(...spreads)).toBeLessThan(24);
  });

  test("a new actor is a plain figure, and the skull is the dead's", () => {
    const shows = (file, glyph) => read("icons", file).includes(gameIcons.icons[glyph].body);
    expect(shows("types/npc.svg", "person")).toBe(true);
    expect(shows("types/character.svg", "cowled")).toBe(true);
    expect(shows("statuses/dead.svg", "death-skull")).toBe(true);
  });

  test("an object is drawn in its token's proportions, with no filter", () => {
    const objects = ALL_ACTORS.filter(({ type }) => type === "object");
    expect(objects).toHaveLength(9);
    for (const {
      img,
      prototypeToken: { width, height },
    } of objects) {
      const drawing = read(img.replace("systems/armor-grade/", ""));
      expect(drawing).toContain(`width="${256 * width}" height="${256 * height}"`);
      expect(drawing).not.toMatch(/filter|NaN|undefined/);
    }
  });

  test("each states its size, which Foundry's canvas needs", () => {
    const files = readdirSync(join(dist, "icons"), { recursive: true }).filter((file) => file.endsWith(".svg"));
    expect(files.length).toBeGreaterThan(200);
    for (const file of files) expect(read("icons", file), file).toMatch(/^<svg [^>]*width="\d+" height="\d+"/);
  });
});

describe("the look", () => {
  test("the typeface comes with its licence", async () => {
    const faces = [...(await buildFont(dist)).matchAll(/url\("(.+?)"\)/g)].map(([, path]) => read(path).slice(0, 4));
    expect(faces).toEqual(["wOF2", "wOF2", "wOF2"]);
    expect(read("fonts/OFL.txt")).toContain("SIL OPEN FONT LICENSE");
  });

  test("every build draws the same textures, and none has a filter, which is slow to paint", async () => {
    async function drawn() {
      await buildTextures(dist);
      return readdirSync(join(dist, "textures")).map((file) => read("textures", file));
    }
    const first = await drawn();
    expect(first.length).toBeGreaterThan(0);
    expect(await drawn()).toEqual(first);
    expect(first.join("")).not.toMatch(/filter|NaN/);
  });
});

describe("the rules journal", () => {
  const page = (name) => journal.pages.find((each) => each.name === name).text.content;

  test("it has a page for each section of the manual's page", () => {
    const headings = [...readFileSync("docs/rules.md", "utf8").matchAll(/^##? (.+)$/gm)].map(([, name]) => name);
    expect(journal.pages.map(({ name }) => name)).toEqual(headings);
  });

  test("it marks what is given and what is ours, and gives credit", () => {
    expect(page("Armor")).toMatch(/<strong>Given\.<\/strong>[^]*<table>[^]*<strong>Ours\.<\/strong>/);
    expect(page("Credits")).toMatch(/Dustriders[^]*Vaskadar[^]*game-icons\.net[^]*CC BY 3\.0/);
  });

  test("a section without a key is refused", () => {
    expect(() => journalOf("## Armor\n\nText.")).toThrow(/lacks a key or a heading: ## Armor/);
  });
});
