import { setTimeout as delay } from "node:timers/promises";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { GENERATIONS } from "../stage.ts";
import { soak } from "./soak.ts";
import { emptyTally, TALLY_KEYS, TALLY_LABELS } from "./tally.ts";

const USAGE = "Usage: npm run soak -- [--seed S] [--actions N] [--harsh] [--seeds COUNT] [--version 13|14] [--trace]";

function readOptions() {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    options: {
      seed: text,
      actions: text,
      seeds: text,
      version: text,
      trace: { type: "boolean" },
      harsh: { type: "boolean" },
    },
  });
  const actions = Number(values.actions ?? 500);
  const seeds = Number(values.seeds ?? 1);
  const version = GENERATIONS.find((generation) => String(generation) === values.version);
  if (![actions, seeds].every((count) => Number.isInteger(count) && count > 0))
    throw new Error("--actions and --seeds take a whole number above 0.");
  if (values.version && !version) throw new Error("--version takes 13 or 14.");
  return {
    seed: values.seed ?? "1",
    actions,
    seeds,
    version,
    harsh: values.harsh,
    log: values.trace ? console.log : undefined,
  };
}

/** Seeds take turns at the two versions. */
const generationOf = (seed: string) => GENERATIONS[seed.charCodeAt(seed.length - 1) % 2 || 0]!;

/** V8 keeps a closed tab's globals through several collections, so without this the heap grows with each seed. */
async function freeClosedTabs(): Promise<void> {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  await delay(50);
  for (let round = 0; round < 4; round++) collectGarbage();
}

async function run({
  seed: first,
  actions,
  seeds,
  version,
  harsh,
  log,
}: ReturnType<typeof readOptions>): Promise<number> {
  const total = { faults: 0, ...emptyTally() };
  for (let index = 0; index < seeds; index++) {
    const seed = seeds > 1 ? `${first}-${index}` : first;
    if (index > 0) await freeClosedTabs();
    const generation = version ?? generationOf(seed);
    const { faults, ...counts } = await soak({ seed, actions, generation, harsh, log });
    for (const fault of faults) console.log(`FAULT ${fault}`);
    const replay = `npm run soak -- --seed ${seed} --actions ${actions} --version ${generation}${harsh ? " --harsh" : ""} --trace`;
    if (faults.length > 0) console.log(`Seed ${seed}: ${faults.length} faults. To replay: ${replay}`);
    total.faults += faults.length;
    for (const key of TALLY_KEYS) total[key] += counts[key];
  }
  for (const key of TALLY_KEYS) console.log(`${total[key]} ${TALLY_LABELS[key]}`);
  console.log(`${actions * seeds} actions, ${total.faults} faults`);
  return total.faults;
}

try {
  process.exitCode = (await run(readOptions())) > 0 ? 1 : 0;
} catch (error) {
  console.error(error instanceof Error ? error.stack : error, `\n${USAGE}`);
  process.exitCode = 2;
}
