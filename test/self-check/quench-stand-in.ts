/**
 * As much of Quench as the system uses. It is one function with no imports, since the browser test sends it to a page.
 */
export function installQuench(globals = globalThis) {
  const batches = new Map();
  const skipped = Symbol("skipped");

  async function run(tests) {
    for (const { title, body } of tests) {
      const context = {
        timeout() {},
        skip() {
          throw skipped;
        },
      };
      const state = await body.call(context).then(
        () => "passed",
        (error) => (error === skipped ? "pending" : `failed: ${error.message}`),
      );
      quench.states.push({ title, state });
    }
    globals.Hooks.callAll("quenchReports", { json: "{}" });
  }

  const quench = {
    batches,
    states: [],
    /** The stand-in's own: runs only the tests whose titles match. */
    only: /./,
    registerBatch: (key, define) => batches.set(key, define),
    async runBatches(pattern) {
      const tests = [];
      const describe = (_title, define) => define();
      const it = (title, body) => quench.only.test(title) && tests.push({ title, body });
      for (const [key, define] of batches) if (key.startsWith(pattern.replace("**", ""))) define({ describe, it });
      await run(tests);
    },
  };
  globals.quench = quench;
}
