import { openTable, type WorldData } from "../practice/headless/table.ts";
import type { Script } from "./baseline.ts";
import { median, ms, verdict } from "./timing.ts";
import { QUIET_TABLE, worldOf } from "./worlds.ts";

const LARGE = { tokens: 2000, cards: 10_000 };
const VETERANS = 50;
const RUNS = 9;

interface Start {
  user: string;
  world: WorldData;
  script: Script;
}

/** From opening a tab until it has nothing left to do. */
async function timeStart({ user, world, script }: Start): Promise<number> {
  const table = await openTable({ ...QUIET_TABLE, world, ...script });
  const start = performance.now();
  await table.join(user);
  await table.settle();
  const time = performance.now() - start;
  table.close();
  if (table.errors.length > 0) throw new Error(table.errors[0]!.message);
  return time;
}

/** The two take turns, so that other load on the machine falls on both. */
async function compare(one: Start, other: Start): Promise<[number, number]> {
  const times: [number, number][] = [];
  for (let run = 0; run < RUNS; run++) times.push([await timeStart(one), await timeStart(other)]);
  return [median(times.map(([time]) => time)), median(times.map(([, time]) => time))];
}

async function gmToPlayer(script: Script): Promise<number> {
  const world = await worldOf(LARGE, script);
  const [gm, player] = await compare({ user: "gm", world, script }, { user: "player", world, script });
  return gm / player;
}

export async function benchStartUp(baseline: Script): Promise<void> {
  const [ratio, ratioBefore] = [await gmToPlayer({}), await gmToPlayer(baseline)];
  console.log(
    `A GM's start-up, 2,000 tokens and 10,000 cards: ${ratio.toFixed(2)}x a player's (baseline ${ratioBefore.toFixed(2)}x; goal 1.3x, ${verdict(ratio <= 1.3)})`,
  );
  const player = async (script: Script) => ({
    user: "player",
    script,
    world: await worldOf({ ...LARGE, veterans: VETERANS }, script),
  });
  const [now, before] = await compare(await player({}), await player(baseline));
  console.log(
    `A player's start-up there, with ${VETERANS} full ledgers: ${ms(now)} (baseline ${ms(before)}; goal no more, ${verdict(now <= before)})`,
  );
}
