/** Writes release/ from the built system: `npm run package -- [REPOSITORY] [--tag TAG]`. */
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import { zipSync } from "fflate";
import { Refusal, runCommand } from "./cli/refusal.ts";
import { linksOf, releaseTag, repositoryPage, ZIP_NAME } from "./packaging/links.ts";

const { env } = process;
const dist = join(env.ARMOR_GRADE_OUT ?? ".", "dist");
const release = join(env.ARMOR_GRADE_OUT ?? ".", "release");

async function readDist(): Promise<Record<string, Uint8Array>> {
  const entries = await readdir(dist, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const files: Record<string, Uint8Array> = {};
  for (const path of paths.sort()) files[relative(dist, path).replaceAll(sep, "/")] = await readFile(path);
  return files;
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { tag: { type: "string" } } });
  if (positionals.length > 1) throw new Refusal("Usage: npm run package -- [REPOSITORY] [--tag TAG]");
  const built = JSON.parse(await readFile(join(dist, "system.json"), "utf8"));
  const tag = releaseTag(
    built.version,
    values.tag ?? (env.GITHUB_REF_TYPE === "tag" ? env.GITHUB_REF_NAME : undefined),
  );
  const address = positionals[0] ?? (env.GITHUB_REPOSITORY || undefined);
  const links =
    address === undefined ? null : linksOf(repositoryPage(address, env.GITHUB_SERVER_URL || undefined), tag);

  const manifest = Buffer.from(`${JSON.stringify({ ...built, ...links }, null, 2)}\n`);
  const zip = zipSync({ ...(await readDist()), "system.json": manifest }, { level: 9 });
  await mkdir(release, { recursive: true });
  await writeFile(join(release, "system.json"), manifest);
  await writeFile(join(release, ZIP_NAME), zip);

  console.log(`Wrote ${ZIP_NAME} and system.json for version ${built.version} to ${release}.`);
  console.log(
    links
      ? `Attach both to the release ${tag}. Foundry then installs it from ${links.manifest}`
      : `No repository was given, so the manifest has no URLs: unpack the zip into Data/systems/${built.id} by hand.\n` +
          "For Foundry's installer, run: npm run package -- OWNER/NAME",
  );
});
