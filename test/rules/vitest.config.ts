// Stryker runs these tests alone: the others play the built system, which it does not mutate.
export default { test: { include: ["test/rules/*.test.ts"] } };
