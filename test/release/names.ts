/** The files that each part of the system names, as paths within its folder. A pattern needs at least one file. */
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { expect } from "vitest";
import { STATUSES } from "../../src/rules/statuses.ts";
import { openStage } from "../support/table.ts";
import { filesIn, PROJECT, scratch } from "./support.ts";

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const ownPaths = (text) => captures(text, /systems\/armor-grade\/([\w./-]+\.\w+)/g);
const textOf = (files, ending) =>
  Object.entries(files)
    .filter(([path]) => ending.test(path))
    .map(([, text]) => text)
    .join("\n");

export const namedByManifest = ({ esmodules, styles, languages, license, packs, ...rest }) => [
  ...esmodules,
  ...styles.map((style) => style.src ?? style),
  ...languages.map(({ path }) => path),
  ...packs.map(({ path }) => `${path}/CURRENT`),
  ...ownPaths(JSON.stringify(rest)),
  license,
];

/** Whole paths in any text, `url()` and `@import` in the styles, and scripts that a script loads. */
export const namedInText = (files) => [
  ...ownPaths(textOf(files, /\.(hbs|css|mjs|json)$/)),
  ...captures(textOf(files, /\.css$/), /(?:url\(["']?|@import ["'])(?!["']|data:|#)(?:\.\/)?([^"')]+)/g),
  ...captures(textOf(files, /\.mjs$/), /["`]\.\/([\w-]+\.mjs)["`]/g),
];

/** The arguments of the functions that make paths. What a template string computes is left to `namedByPlay`. */
export function namedInSource() {
  const source = textOf(filesIn(join(PROJECT, "module")), /\.ts$/);
  const paths = (callee, folder, ending) =>
    captures(source, new RegExp(`\\b(?:${callee})\\(\\s*(?:"([^"]+)")`, "g"))
      .map((name) => `${folder}/${name}.${ending}`)
      .concat(
        captures(source, new RegExp(`\\b(?:${callee})\\(\\s*\`([^\`]+)\``, "g")).map(
          (name) => new RegExp(`^${folder}/${name.replace(/\$\{[^}]*\}/g, ".+")}\\.${ending}$`),
        ),
      );
  return [...paths("templatePath|renderTemplate", "templates", "hbs"), ...paths("iconPath", "icons", "svg")];
}

/** Opens the unpacked databases themselves, which also shows that they are whole. */
export async function namedByCompendia({ packs }, unpacked) {
  const names = [];
  for (const { path } of packs) {
    const extracted = scratch();
    await extractPack(join(unpacked, path), extracted);
    const documents = Object.values(filesIn(extracted));
    expect(documents.length, path).toBeGreaterThan(0);
    names.push(...ownPaths(documents.join("\n")));
  }
  return names;
}

/** The paths that the script computes: every sheet's parts and partials, default art, and every count's icon. */
export async function namedByPlay(files) {
  const stage = await openStage(14);
  const { globals } = stage.gm;
  const seen = [JSON.stringify(globals.CONFIG.statusEffects)];
  const { read } = globals.practiceHost;
  globals.practiceHost.read = (path) => (seen.push(path), read(path));
  stage.table.server.onWrite(({ data }) => seen.push(JSON.stringify(data)));

  const effects = ["base", "onHit"].map((type) => ({ name: type, type }));
  const items = Object.keys(globals.CONFIG.Item.dataModels).map((type) => ({ name: type, type, effects }));
  for (const type of ["character", "npc"]) {
    const actor = (await stage.creature({ type, items })).actor(stage.gm);
    for (const { sheet } of [actor, ...actor.items, ...actor.items.contents[0].effects]) {
      await stage.play(sheet.render({ force: true }));
      await stage.play(sheet.close());
    }
    await stage.play(actor.modifyTokenAttribute("health", 0));
  }
  const creature = (await stage.creature()).actor(stage.gm);
  for (let count = 1; count <= 22; count++) {
    for (const status of STATUSES) await stage.play(globals.armorGrade.stacks(creature, status, 1));
  }

  const templates = textOf(files, /\.hbs$/);
  const inline = captures(templates, /\{\{#\*inline "([^"]+)"/g);
  const partials = captures(templates, /\{\{~?#?> *"?([\w-]+)[" ~}\n]/g);
  expect(partials.filter((name) => !(name in globals.Handlebars.partials) && !inline.includes(name))).toEqual([]);
  return ownPaths(seen.join("\n"));
}
