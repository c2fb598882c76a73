import { build } from "vite";
import { expect } from "vitest";

/** The system's script, built with some of its source replaced. Each edit is a file, a text and its replacement. */
export async function builtWith(edits, ...plugins) {
  const unmade = new Set(edits);
  const transform = (source, id) =>
    edits.reduce((code, edit) => {
      const [file, text, replacement] = edit;
      if (!id.endsWith(file) || !code.includes(text)) return code;
      unmade.delete(edit);
      return code.replace(text, replacement);
    }, source);
  const [{ output }] = await build({
    logLevel: "silent",
    build: { write: false },
    plugins: [{ name: "edit", enforce: "pre", transform }, ...plugins],
  });
  expect([...unmade], "edits that found no place in the source").toEqual([]);
  return output[0].code;
}
