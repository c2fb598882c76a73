import { expect, test } from "vitest";
import { soak } from "../../tools/soak/soak.ts";
import { builtWith } from "../support/build.ts";

const LONG = { timeout: 5 * 60_000 };

const RUNS = [
  { generation: 13, harsh: false },
  { generation: 14, harsh: true },
];

test.each(RUNS)("a short soak finds no fault, as v$generation, harsh $harsh", LONG, async (run) => {
  const { faults, changes } = await soak({ seed: `ci-${run.generation}`, actions: 375, ...run });
  expect(faults).toEqual([]);
  expect(changes).toBeGreaterThan(100);
});

test("a seed replays exactly", LONG, async () => {
  const trace = async () => {
    const lines = [];
    await soak({ seed: "again", actions: 60, generation: 14, log: (line) => lines.push(line) });
    return lines;
  };
  const first = await trace();
  expect(first.length).toBeGreaterThan(60);
  expect(await trace()).toEqual(first);
});

/** Each is the seed to try first, a file, a text in it, and the wrong text that takes its place. */
const FAULTS = {
  "Half and Double do nothing": [3, "src/rules/attack.ts", " * (ruling.scale ?? 1)", ""],
  "a change that two tabs record counts twice": [
    1,
    "src/ledger/replay.ts",
    "results.has(id) || folded.has(id)",
    "folded.has(id)",
  ],
  "a correction erases the one before it": [8, "src/ledger/replay.ts", "{ ...corrections, ...entry.set }", "entry.set"],
  "a write that a dropped socket lost is not sent again": [5, "module/sync/connection.ts", "resend && send()", "false"],
  "a macro's write is ignored": [2, "module/ledger/direct-writes.ts", "isEmpty(change) && max ===", "max ==="],
  "crossed writes leave the stored health wrong": [2, "module/cards/upkeep.ts", "  scheduleStoredFields(actor);", ""],
  "a Wound takes no turn from the dying": [5, "src/rules/dying.ts", "wounded && isNewCause", "false"],
  "a wall shelters nobody": [7, "module/canvas/area.ts", " && ground.isClear(source, spot)", ""],
  "an applied effect never ends": [17, "src/rules/turns.ts", "effect.turns - 1", "effect.turns"],
};

test.each(Object.keys(FAULTS))("the soak catches it when %s", LONG, async (name) => {
  const [first, ...edit] = FAULTS[name];
  const code = await builtWith([edit]);
  let faults = [];
  for (let seed = first; seed < first + 8 && faults.length === 0; seed++) {
    ({ faults } = await soak({ seed: `fault-${seed}`, actions: 375, generation: 14, harsh: true, patch: () => code }));
  }
  expect(faults.join("\n")).toMatch(/the model says|nothing explains|was lost|never applied/);
});
