/** A command's own "no". Its message is all that the user is shown. */
export class Refusal extends Error {}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown) => (error instanceof Error && "code" in error ? String(error.code) : "");

/** Runs a command. A refusal, a bad argument or a fault of the file system is one line, with no stack. */
export async function runCommand(command: () => Promise<void>): Promise<void> {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof Refusal || codeOf(error))) throw error;
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}
