import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, expect, test } from "vitest";
import project from "../../package.json" with { type: "json" };
import { command, removeScratch } from "./support.ts";

afterEach(removeScratch);

const refusal = (words) => ({ status: 1, stdout: "", stderr: expect.stringContaining(words) });

test.each(["web", "-1", "65536", "80.5"])("the port %s is refused by name", (PORT) => {
  expect(command([], { PORT })).toEqual(refusal(`from 0 to 65535, not "${PORT}"`));
});

test("a busy port is refused by name", async () => {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  const result = command([], { PORT: String(port) });
  holder.close();
  expect(result).toEqual(refusal(`Port ${port} is already in use`));
});

test("it gives help and its version, and refuses what it does not know", () => {
  expect(command(["--help"]).stdout).toContain("armor-grade install [DATA_DIR]");
  expect(command(["--version"]).stdout.trim()).toBe(project.version);
  expect(command(["instal"])).toEqual(refusal('There is no command "instal"'));
  expect(command(["--force"])).toEqual(refusal("--force"));
  expect(command(["install", "My", "Data"])).toEqual(refusal("Give one folder"));
});
