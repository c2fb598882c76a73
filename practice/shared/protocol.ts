import type { Data, Loose } from "./objects.ts";

export type Generation = 13 | 14;

/** Stored documents, by document name ("Actor") or by world compendium ("world.stash"). */
export type WorldData = Record<string, Data[]>;

/** The world's own compendia, which a GM may write to. */
export const WORLD_PACKS = [
  { id: "world.stash", name: "stash", label: "GM's Stash", type: "Item" },
  { id: "world.reserves", name: "reserves", label: "GM's Reserves", type: "Actor" },
];

export interface Write {
  action: "create" | "update" | "delete";
  documentName: string;
  /** For an unlinked token's own actor, this is the token. */
  parentUuid: string | null;
  pack: string | null;
  /** Whole documents, changes, or bare ids, each with its `_id`. */
  data: Data[];
  options: Data;
}

export type Request =
  | { type: "join" }
  | { type: "write"; id: number; write: Write }
  | { type: "emit"; channel: string; payload: Loose }
  | { type: "query"; id: number; userId: string; name: string; data: Loose }
  | { type: "answer"; query: number; result: Loose };

export type Notice =
  | { type: "world"; world: WorldData; active: string[] }
  | { type: "write"; id?: number; write: Write; userId: string }
  | { type: "refusal"; id: number; message: string }
  | { type: "emit"; channel: string; payload: Loose; userId: string }
  | { type: "answer"; id: number; result: Loose }
  | { type: "query"; query: number; name: string; data: Loose }
  | { type: "presence"; userId: string; active: boolean }
  | { type: "disconnect" | "connect" };

export type FaultKind =
  | "hook"
  | "console"
  | "uncaught"
  | "language"
  | "subtype"
  | "schema"
  | "validation"
  | "permission"
  | "duplicate"
  | "missing";

/** Something that the system did wrong, and the name of the tab where it did so. */
export interface Fault {
  tab: string;
  kind: FaultKind;
  message: string;
}
