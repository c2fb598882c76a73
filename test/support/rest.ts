/**
 * Plays the Vitest tests that exist only with FULL=1: those that `npm test` leaves out. Tests are told apart by file and
 * title, so a longer run needs a title of its own. Arguments filter the files.
 */
import { createVitest, startVitest, type TestCase, type TestSuite } from "vitest/node";

const filters = process.argv.slice(2);

/** The name that `testNamePattern` is matched against. */
const nameOf = ({ name, parent }: TestCase | TestSuite): string =>
  parent.type === "module" ? name : `${nameOf(parent)} ${name}`;

const keyOf = (test: TestCase) => `${test.module.moduleId} ${nameOf(test)}`;

const escaped = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

async function collect(): Promise<TestCase[]> {
  const vitest = await createVitest("test", { watch: false, reporters: [{}] });
  const { testModules, unhandledErrors } = await vitest.collect(filters);
  await vitest.close();
  const errors = [...unhandledErrors, ...testModules.flatMap((file) => file.errors())];
  if (errors.length > 0) throw new AggregateError(errors, "The tests could not be listed.");
  const tests = testModules.flatMap((file) => [...file.children.allTests()]);
  return tests.filter(({ options }) => options.mode === "run");
}

delete process.env.FULL;
const played = new Set((await collect()).map(keyOf));
process.env.FULL = "1";
const rest = (await collect()).filter((test) => !played.has(keyOf(test)));
if (rest.length === 0) throw new Error("No test exists only with FULL=1.");

const files = new Set(rest.map((test) => test.module.moduleId));
const testNamePattern = new RegExp(`^(${rest.map((test) => escaped(nameOf(test))).join("|")})$`);
console.log(`Playing ${rest.length} tests. Those shown as skipped are played by \`npm test\`.`);
await startVitest("test", [...files], { run: true, testNamePattern });
