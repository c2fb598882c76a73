import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "vite";

/** Font Awesome's classes that name a style and not an icon. */
const STYLES = /^fa-(solid|regular|light|thin|duotone|brands|fw|spin|2?xs|sm|lg|2?xl|\d+x)$/;

/** The CSS variables and icons that the built system expects of Foundry. */
async function borrowedBy(dist: string) {
  const files = (await readdir(dist, { recursive: true })).filter((file) => /\.(mjs|css|hbs)$/.test(file));
  const text = (await Promise.all(files.map((file) => readFile(join(dist, file), "utf8")))).join("\n");
  const all = (pattern: RegExp) => [...new Set(text.match(pattern))].sort();
  const own = all(/--[\w-]+(?=\s*:|["'`])/g);
  return {
    variables: all(/(?<=var\()--[\w-]+(?=\))/g).filter((name) => !own.includes(name)),
    icons: all(/(?<![\w-])fa-[a-z\d-]*[a-z\d](?![\w-])/g).filter((name) => !STYLES.test(name)),
  };
}

/** Adds the self-check to the built system, as a script of their own. */
export async function buildSelfCheck(dist: string): Promise<void> {
  await build({
    logLevel: "warn",
    define: { BORROWED: JSON.stringify(await borrowedBy(dist)) },
    build: {
      outDir: dist,
      emptyOutDir: false,
      lib: { entry: "module/self-check/main.ts", fileName: () => "checks.mjs" },
    },
  });
  await cp("module/self-check/templates", join(dist, "templates/checks"), { recursive: true });
}
