import type { Data } from "./objects.ts";

export const SYSTEM_PATH = "systems/armor-grade";

/** Without `"socket": true` in the manifest, what a system emits vanishes. */
export const systemChannel = (manifest: Data): string | null => (manifest.socket ? `system.${manifest.id}` : null);

/** Where the site keeps a system compendium's documents, and the index of them all. */
export const packPath = (name: string): string => `packs/${name}.json`;
export const PACK_INDEX_PATH = "pack-index.json";
