import { applyChange, type Data, deepClone, type Loose } from "../../shared/objects.ts";
import type { Write } from "../../shared/protocol.ts";
import { byId, writeDelta, writeEmbedded } from "../../shared/writes.ts";
import { v14 } from "../core/globals.ts";
import { guarded, Hooks } from "../core/hooks.ts";
import { storeSetting } from "../core/settings.ts";
import { hasDeletionKey } from "../data/deletion.ts";
import { documentClass } from "../data/document-fields.ts";
import { fromUuidSync, rootCollection } from "./uuid.ts";

// Every client's half of a write: apply it, prepare, and then tell the documents and the hooks.

type Listener = (documents: Loose[], write: Write) => void;
const listeners: Listener[] = [];

/** The stand-in's own displays follow writes through this, after the system's hooks have run. */
export const afterWrite = (listener: Listener): void => void listeners.push(listener);

const lineage = (document: Loose): Loose[] => (document ? [document, ...lineage(document.parent)] : []);

function applyToRoot({ action, documentName, pack, data, options }: Write): Loose[] {
  const collection = rootCollection(documentName, pack);
  return data.map((entry) => {
    if (action === "create") {
      const created = new (documentClass(documentName))(deepClone(entry), { pack, adopt: true });
      collection.set(entry._id, created);
      return created;
    }
    const document = collection.get(entry._id);
    if (action === "delete") collection.delete(entry._id);
    else if (document) {
      applyChange(document._source, entry, options.recursive);
      document.reset();
    }
    return document;
  });
}

function applyToEmbedded(write: Write, parent: Loose): Loose[] {
  const { action, documentName, data, options } = write;
  const synthetic =
    documentName === "Actor"
      ? parent.actor
      : lineage(parent).find((owner) => owner.documentName === "Actor" && owner.isToken);
  const isInherited =
    synthetic && parent.documentName === "Item" && !byId(synthetic.token._source.delta.items, parent.id);
  if (isInherited && !v14) synthetic.token._forgetful.push(parent.id);
  if (synthetic) writeDelta(synthetic.token._source, synthetic.token.baseActor._source, write);
  if (documentName === "Actor") {
    // A token cannot delete a key that it inherits: its actor's value comes back.
    if (synthetic && data.some(hasDeletionKey)) synthetic._source = synthetic.token._actorSource();
    else for (const entry of synthetic ? data : []) applyChange(synthetic._source, entry, options.recursive);
    synthetic?.token._forgetEffects();
    synthetic?.reset();
    return [synthetic];
  }
  const collection = parent.getEmbeddedCollection(documentName);
  const find = () => data.map((entry) => collection.get(entry._id));
  const before = find();
  writeEmbedded(parent._source, write);
  if (documentName === "Item" || documentName === "ActiveEffect") {
    (parent.parent?.documentName === "Actor" ? parent.parent : parent).reset();
  } else if (action === "update") for (const document of before) document?.reset();
  else collection._sync(false);
  return action === "create" ? find() : before;
}

export function applyWrite(write: Write, userId: string): Loose[] {
  const { action, documentName, parentUuid, data } = write;
  if (documentName === "Setting") return (data.forEach(storeSetting), []);
  const parent = parentUuid ? fromUuidSync(parentUuid) : null;
  // A tab that has missed broadcasts may be told of a document that it does not have.
  if (parentUuid && !parent) return [];
  const results = parent ? applyToEmbedded(write, parent) : applyToRoot(write);
  const documents = results.filter(Boolean);
  for (const owner of parent ? lineage(parent) : documents) {
    if (owner.documentName === "Actor" && (parent || action !== "create")) owner._updateDependents();
  }

  const options: Data = { ...write.options, action, parent, pack: write.pack };
  const method = { create: "_onCreate", update: "_onUpdate", delete: "_onDelete" }[action];
  results.forEach((document, index) => {
    if (!document) return;
    const change = action === "delete" ? [] : [data[index]];
    guarded(`${documentName}#${method}`, () => document[method](...change, options, userId));
    Hooks.callAll(action + documentName, document, ...(action === "update" ? change : []), options, userId);
  });
  if (documentName !== "Actor") {
    for (const owner of lineage(parent)) owner._afterEmbeddedWrite(options);
  }
  for (const listener of listeners) listener(documents, write);
  return documents;
}
