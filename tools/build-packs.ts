import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import project from "../package.json" with { type: "json" };
import { adventureOf, mapPath } from "../src/packs/adventure/index.ts";
import { mapOf } from "../src/packs/adventure/map.ts";
import { SCENES } from "../src/packs/adventure/scenes.ts";
import type { ActorSource, ObjectSource, Pack } from "../src/packs/documents.ts";
import { ACTOR_PACKS, ITEM_PACKS } from "../src/packs/index.ts";
import { journalOf } from "../src/packs/journal.ts";

const EMBEDDED = ["items", "effects", "pages"] as const;
type Source = { _id: string; _stats?: object } & { [Collection in (typeof EMBEDDED)[number]]?: Source[] };

/** The data is in v13's shape. Like dnd5e's pack sources, each document says so, for v14 to migrate it. */
const STATS = { coreVersion: "13.347", systemId: project.name, systemVersion: project.version };

/** The CLI files each document under its `_key`, and silently skips one that has none. */
function stamped(source: Source, collection: string, path = source._id): Source & { _key: string; _stats: object } {
  const copy = { ...source, _key: `!${collection}!${path}`, _stats: STATS };
  for (const embedded of EMBEDDED) {
    copy[embedded] &&= copy[embedded].map((child) =>
      stamped(child, `${collection}.${embedded}`, `${path}.${child._id}`),
    );
  }
  return copy;
}

async function compile(target: string, collection: string, { folders, documents }: Pack<Source>) {
  const sources = [
    ...folders.map((folder) => stamped(folder, "folders")),
    ...documents.map((source) => stamped(source, collection)),
  ];
  const scratch = await mkdtemp(join(tmpdir(), "armor-grade-pack-"));
  try {
    await Promise.all(
      sources.map((source, index) => writeFile(join(scratch, `${index}.json`), JSON.stringify(source))),
    );
    await compilePack(scratch, target);
    // LevelDB's diary names the folder that it was built in, and is no part of the data.
    await rm(join(target, "LOG"));
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** Adds to an actor what the build works out about it. */
type Finish = <Actor extends ActorSource | ObjectSource>(actor: Actor) => Actor;

/** An adventure is one record. What it holds has no keys, but each document states its version. */
async function buildAdventure(dist: string, target: string, finish: Finish): Promise<void> {
  const { actors, scenes, journal, folders, ...own } = adventureOf(
    await readFile(new URL("../src/packs/adventure/journal.md", import.meta.url), "utf8"),
  );
  const dated = (source: Source): Source & { _stats: object } => {
    const embedded = EMBEDDED.flatMap((key) => (source[key] ? [[key, source[key].map(dated)]] : []));
    return { ...source, ...Object.fromEntries(embedded), _stats: { ...source._stats, ...STATS } };
  };
  const contents = Object.entries({ actors: actors.map(finish), scenes, journal, folders }).map(([key, sources]) => [
    key,
    sources.map(dated),
  ]);
  await compile(target, "adventures", { folders: [], documents: [{ ...own, ...Object.fromEntries(contents) }] });
  await mkdir(join(dist, "maps"), { recursive: true });
  for (const [key, scene] of Object.entries(SCENES)) {
    await writeFile(join(dist, mapPath(key, "map")), mapOf(scene));
    await writeFile(join(dist, mapPath(key, "thumb")), mapOf(scene, { width: 300, height: 100 }));
  }
}

export async function buildPacks(dist: string, finish: Finish = (actor) => actor): Promise<void> {
  const rules = journalOf(await readFile(new URL("../docs/rules.md", import.meta.url), "utf8"));
  const target = (name: string) => join(dist, "packs", name);
  await Promise.all([
    ...Object.entries(ACTOR_PACKS).map(([name, { folders, documents }]) =>
      compile(target(name), "actors", { folders, documents: documents.map(finish) }),
    ),
    ...Object.entries(ITEM_PACKS).map(([name, pack]) => compile(target(name), "items", pack)),
    compile(target("rules"), "journal", { folders: [], documents: [rules] }),
    buildAdventure(dist, target("adventure"), finish),
  ]);
}
