import { build } from "vite";
import { expect, test } from "vitest";
import { soak } from "../../tools/soak/soak.ts";
import { GENERATIONS } from "../../tools/stage.ts";

const MINUTES = 5 * 60_000;

/** The system's script, built with some of its source replaced. */
async function builtWith(edits) {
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
    plugins: [{ name: "fault", enforce: "pre", transform }],
  });
  expect([...unmade], "faults that found no place in the source").toEqual([]);
  return output[0].code;
}

test.each(GENERATIONS)("a short soak finds no fault, as v%i", { timeout: MINUTES }, async (generation) => {
  const { faults, changes } = await soak({ seed: `ci-${generation}`, actions: 375, generation });
  expect(faults).toEqual([]);
  expect(changes).toBeGreaterThan(150);
});

test("a seed replays exactly", { timeout: MINUTES }, async () => {
  const trace = async () => {
    const lines = [];
    await soak({ seed: "again", actions: 60, generation: 14, log: (line) => lines.push(line) });
    return lines;
  };
  const first = await trace();
  expect(first.length).toBeGreaterThan(60);
  expect(await trace()).toEqual(first);
});

const FAULTS = {
  "receipts not checked": {
    found: /nothing explains the receipt/,
    edits: [
      ["module/ledger/land.ts", "if (!isWaiting(card, mark.actor)) return;", ""],
      [
        "module/ledger/land.ts",
        "receiptOf(id,",
        "receiptOf(isWaiting(card, mark.actor) ? id : foundry.utils.randomID(),",
      ],
    ],
  },
  "vanished receipts not put back": {
    found: /dropped and not put back|the model says/,
    edits: [["src/ledger/book.ts", "first || follows ? written : this.#merge(written, fresh)", "written"]],
  },
  "undo by giving the damage back": {
    found: /the model says|nothing explains/,
    edits: [
      [
        "src/ledger/ledger.ts",
        "receipts.reduce(play, baseline)",
        `receipts.filter(({ undone }) => undone).reduce(
          (state, { change }) => applyChange(state, { boxes: change.damage ?? 0 }),
          receipts.reduce((state, receipt) => play(state, { ...receipt, undone: receipt.undone && !receipt.change.damage, change: receipt.undone ? { damage: receipt.change.damage } : receipt.change }), baseline))`,
      ],
    ],
  },
};

test.each(Object.keys(FAULTS))("the soak catches: %s", { timeout: MINUTES }, async (name) => {
  const code = await builtWith(FAULTS[name].edits);
  let faults = [];
  for (let seed = 1; seed <= 8 && faults.length === 0; seed++) {
    ({ faults } = await soak({ seed: `fault-${seed}`, actions: 500, generation: 14, patch: () => code }));
  }
  expect(faults.join("\n")).toMatch(FAULTS[name].found);
});
