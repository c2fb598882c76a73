import { serve } from "../serve.ts";
import { codeOf, Refusal } from "./refusal.ts";

/** Foundry itself listens on 30000. */
export const USUAL_PORT = 30013;

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new Refusal(`PORT must be a whole number from 0 to 65535, not "${text}". With 0, any free port is taken.`);
}

/** Serves the practice table, and gives its address. */
export async function servePractice(site: string, chosenPort: string | undefined): Promise<string> {
  const port = chosenPort ? portOf(chosenPort) : USUAL_PORT;
  try {
    return await serve(site, port);
  } catch (error) {
    const fault = { EADDRINUSE: "is already in use", EACCES: "is not open to this user" }[codeOf(error)];
    throw fault ? new Refusal(`Port ${port} ${fault}. Set PORT to another, or to 0 for any free port.`) : error;
  }
}
