import type { Host } from "../../shared/host.ts";
import type { Data } from "../../shared/objects.ts";

export const host: Host = (globalThis as Data).practiceHost;
export const v14 = host.generation === 14;

/** Foundry's singletons, filled as the client starts. The system sees them through `strict`. */
export const game: Data = {};
export const CONFIG: Data = {};
export const ui: Data = {};
export const canvas: Data = {};
