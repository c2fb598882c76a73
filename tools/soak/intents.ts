/** What the users asked for, kept apart from what the system did. */
import type { Tab } from "../../practice/headless/table.ts";
import type { Deed, Body } from "./model.ts";

export interface Intent {
  tab: Tab;
  target: string;
  /** The server's count of writes when it was asked, and when the user was told that it was done. */
  asked: number;
  answered?: number;
  refused?: boolean;
  /** The id under which it went out, if a GM was there to take it. */
  order?: string;
  /** For a change with no card: what it does to a creature that stands so. */
  deedFor?: (body: Body) => Deed;
  /** For a correction. */
  card?: string;
  undone?: boolean;
  scale?: number;
  /** A receipt has answered to it. */
  met?: boolean;
}

/** The values that may stand after these corrections: any that no confirmed one wholly followed. */
export function mayStand<Key extends "undone" | "scale">(intents: readonly Intent[], key: Key, first: Intent[Key]) {
  const asked = intents.filter((intent) => intent[key] !== undefined);
  const confirmed = asked.filter(({ answered }) => answered !== undefined);
  const standing = asked.filter(({ answered = Infinity }) => !confirmed.some((later) => later.asked > answered));
  return [...standing.map((intent) => intent[key]), ...(confirmed.length > 0 ? [] : [first])];
}
