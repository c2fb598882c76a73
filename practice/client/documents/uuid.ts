import type { Loose } from "../../shared/objects.ts";
import { parseUuid, type Step } from "../../shared/writes.ts";
import { game } from "../core/globals.ts";

function child(parent: Loose, [name, id]: Step): Loose {
  if (name !== "Actor") return parent?.getEmbeddedCollection(name).get(id) ?? null;
  if (parent?.actorLink) throw new Error("A linked token holds no Actor.");
  return parent?.actor ?? null;
}

export const rootCollection = (documentName: string, pack?: string | null): Loose =>
  pack ? game.packs.get(pack) : game.collections.get(documentName);

/** A compendium document that has not been loaded is given as its index entry. */
export function fromUuidSync(uuid: string | null, { strict = true } = {}): Loose {
  const { pack, steps } = parseUuid(uuid ?? "");
  const [name, id] = steps.shift() ?? ["", ""];
  const collection = rootCollection(name, pack);
  const root = collection?.get(id);
  if (root || !pack || !collection) return steps.reduce(child, root ?? null);
  if (steps.length && strict) throw new Error(`${uuid} is embedded in a compendium document: use fromUuid.`);
  return steps.length ? null : (collection.index.get(id) ?? null);
}

export async function fromUuid(uuid: string | null): Promise<Loose> {
  const { pack, steps } = parseUuid(uuid ?? "");
  if (pack && !(await game.packs.get(pack)?.getDocument(steps[0]?.[1]))) return null;
  return fromUuidSync(uuid);
}
