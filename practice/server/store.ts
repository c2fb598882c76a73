import { applyChange, deepClone, type Data } from "../shared/objects.ts";
import type { WorldData, Write } from "../shared/protocol.ts";
import { byId, EMBEDDED_KEYS, parseUuid, syntheticSource, writeDelta, writeEmbedded } from "../shared/writes.ts";

/** The world's database. Like Foundry's server, it never runs the system's models. */
export class Store {
  readonly #collections = new Map<string, Map<string, Data>>();

  constructor(world: WorldData) {
    for (const [name, sources] of Object.entries(deepClone(world))) {
      for (const source of sources) this.#collection(name).set(source._id, source);
    }
  }

  #collection(name: string): Map<string, Data> {
    if (!this.#collections.has(name)) this.#collections.set(name, new Map());
    return this.#collections.get(name)!;
  }

  world(): WorldData {
    return Object.fromEntries([...this.#collections].map(([name, sources]) => [name, [...sources.values()]]));
  }

  root(collection: string, id: string): Data | undefined {
    return this.#collections.get(collection)?.get(id);
  }

  #child(parent: Data, documentName: string, id: string): Data | undefined {
    if (documentName !== "Actor") return byId(parent[EMBEDDED_KEYS[documentName]], id);
    const base = this.root("Actor", parent.actorId);
    return base && syntheticSource(base, parent.delta);
  }

  read(uuid: string): Data | undefined {
    const { pack, steps } = parseUuid(uuid);
    const [first, ...rest] = steps;
    const root = first && this.root(pack ?? first[0], first[1]);
    return rest.reduce((parent, [name, id]) => parent && this.#child(parent, name, id), root);
  }

  /** The stored document that one entry of a write names. */
  target({ parentUuid, pack, documentName }: Write, id: string): Data | undefined {
    return parentUuid ? this.read(`${parentUuid}.${documentName}.${id}`) : this.root(pack ?? documentName, id);
  }

  apply(write: Write): void {
    if (!write.parentUuid) return this.#applyToRoot(write);
    const [scene, token, actor] = parseUuid(write.parentUuid).steps;
    if (scene && token && (actor || write.documentName === "Actor")) {
      const source = this.read([...scene, ...token].join("."))!;
      return writeDelta(source, this.root("Actor", source.actorId)!, write);
    }
    const parent = this.read(write.parentUuid)!;
    writeEmbedded(parent, write);
    if (write.options.combatTurn !== undefined) parent.turn = write.options.combatTurn;
  }

  #applyToRoot({ action, pack, documentName, data, options }: Write): void {
    const collection = this.#collection(pack ?? documentName);
    for (const entry of data) {
      if (action === "create") collection.set(entry._id, deepClone(entry));
      else if (action === "delete") collection.delete(entry._id);
      else applyChange(collection.get(entry._id)!, entry, options.recursive);
    }
  }
}
