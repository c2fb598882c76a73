import { statSync } from "node:fs";

const MOST_BYTES = 400_000;

/** Every player's browser loads the system's script at each start. */
export function checkScriptSize(path: string): void {
  const { size } = statSync(path);
  if (size > MOST_BYTES) throw new Error(`${path} is ${size} bytes, over the limit of ${MOST_BYTES}.`);
}
