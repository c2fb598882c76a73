/** Statuses that only mark a token: what they mean is left to the table. */
export const MARKERS = [
  "dead",
  "unconscious",
  "prone",
  "blinded",
  "deafened",
  "frightened",
  "charmed",
  "grappled",
  "restrained",
  "paralyzed",
  "poisoned",
  "invisible",
] as const;
export type Marker = (typeof MARKERS)[number];

/** A creature with one of these has no Active Defense. */
export const HELPLESS: readonly Marker[] = ["dead", "unconscious", "paralyzed"];
