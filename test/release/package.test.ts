import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterEach, describe, expect, test } from "vitest";
import project from "../../package.json" with { type: "json" };
import { repositoryPage } from "../../tools/packaging/links.ts";
import { checkScriptSize } from "../../tools/packaging/script-size.ts";
import { DIST, filesIn, node, removeScratch, scratch } from "./support.ts";
import { namedByCompendia, namedByManifest, namedByPlay, namedInSource, namedInText } from "./names.ts";

afterEach(removeScratch);

const { version } = project;

function pack(args = [], env = {}) {
  const out = scratch();
  cpSync(DIST, join(out, "dist"), { recursive: true });
  const result = node(["--import", "tsx", "tools/package.ts", ...args], { ...env, ARMOR_GRADE_OUT: out });
  const release = join(out, "release");
  if (!existsSync(release)) return result;
  const unpacked = scratch(unzipSync(readFileSync(join(release, "armor-grade.zip"))));
  return { ...result, unpacked, manifest: JSON.parse(readFileSync(join(release, "system.json"), "utf8")) };
}

describe("the release", () => {
  test("takes its URLs from the repository given, and is the built system with the same manifest", () => {
    const { manifest, unpacked } = pack(["owner/name"], { GITHUB_REPOSITORY: "other/one" });
    expect(manifest).toMatchObject({
      id: "armor-grade",
      version,
      url: "https://github.com/owner/name",
      manifest: "https://github.com/owner/name/releases/latest/download/system.json",
      download: `https://github.com/owner/name/releases/download/v${version}/armor-grade.zip`,
    });
    const files = filesIn(unpacked);
    expect(JSON.parse(files["system.json"])).toEqual(manifest);
    expect({ ...files, "system.json": "" }).toEqual({ ...filesIn(DIST), "system.json": "" });
  });

  test("takes the repository and the tag from GitHub's variables", () => {
    const env = { GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "a/b", GITHUB_REF_TYPE: "tag" };
    const { manifest } = pack([], { ...env, GITHUB_REF_NAME: version });
    expect(manifest.download).toBe(`https://git.example/a/b/releases/download/${version}/armor-grade.zip`);
  });

  test("has no URLs without a repository, and says so", () => {
    const { manifest, stdout } = pack([], { GITHUB_REF_TYPE: "branch", GITHUB_REF_NAME: "main" });
    expect(JSON.stringify(manifest)).not.toMatch(/https?:/);
    expect(stdout).toContain("the manifest has no URLs");
  });

  test.each([
    [["a/b", "--tag", "v99.0.0"], {}],
    [[], { GITHUB_REF_TYPE: "tag", GITHUB_REF_NAME: "v99.0.0" }],
  ])("is not written for a tag that disagrees with the version", (args, env) => {
    expect(pack(args, env)).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining('"v99.0.0" disagrees') });
  });

  test("holds every file that its manifest, templates, styles, script and compendia name", async () => {
    const { manifest, unpacked } = pack();
    const files = filesIn(unpacked);
    const paths = Object.keys(files);
    const named = {
      manifest: namedByManifest(manifest),
      text: namedInText(files),
      source: namedInSource(),
      compendia: await namedByCompendia(manifest, unpacked),
      play: await namedByPlay(files),
    };
    const isHeld = (name) => (typeof name === "string" ? name in files : paths.some((path) => name.test(path)));
    for (const [namer, names] of Object.entries(named)) {
      expect(names.length, namer).toBeGreaterThan(0);
      expect(
        names.filter((name) => !isHeld(name)),
        namer,
      ).toEqual([]);
    }
  });
});

describe("a repository's address", () => {
  test.each([
    "own-er/na.me",
    "https://github.com/own-er/na.me/",
    "git+https://github.com/own-er/na.me.git",
    "https://someone:token@github.com/own-er/na.me",
    "git@github.com:own-er/na.me.git",
    "ssh://git@github.com:22/own-er/na.me.git",
  ])("may be %s", (address) => expect(repositoryPage(address)).toBe("https://github.com/own-er/na.me"));

  test.each([
    "",
    "name",
    "a/..",
    "../a",
    "a/b/c",
    "https://github.com/a",
    "https://github.com/a/b/tree/main",
    "file:///a/b",
  ])("may not be '%s'", (address) => expect(() => repositoryPage(address)).toThrow("not the address of a repository"));

  test("on another host is refused, since its URLs would be a guess", () => {
    expect(() => repositoryPage("git@git.example:a/b.git")).toThrow("not for git.example");
  });
});

test("the system's script may be 500 kB and no more", () => {
  const folder = scratch({ full: "x".repeat(500_000), over: "x".repeat(500_001) });
  expect(() => checkScriptSize(join(folder, "full"))).not.toThrow();
  expect(() => checkScriptSize(join(folder, "over"))).toThrow("500001 bytes");
});

test("a stack trace can be traced to its source: each script names a map that holds it", () => {
  const files = filesIn(DIST);
  for (const [script, source] of [
    [Object.keys(files).find((name) => /^main-.*\.mjs$/.test(name)), "module/ledger/write.ts"],
    ["checks.mjs", "module/self-check/main.ts"],
  ]) {
    const [, name] = /sourceMappingURL=(\S+)\s*$/.exec(files[script]);
    const { sources, sourcesContent } = JSON.parse(files[name]);
    expect(sourcesContent[sources.findIndex((path) => path.endsWith(source))]).toContain("export ");
    expect(sources.filter((path) => !/^(\.\.\/)?(module|src|node_modules)\//.test(path))).toEqual([]);
  }
});
