import { Stage } from "../tools/stage.ts";
import type { Script } from "./baseline.ts";
import { median, ms, ROUND_TRIP_MS, verdict } from "./timing.ts";
import { QUIET_TABLE, seatPlayer, worldOf } from "./worlds.ts";

/** In virtual time, which counts the network and nothing else. */
async function roundTrips(targets: number, script: Script) {
  const world = await worldOf({ tokens: 21, cards: 0 }, script);
  const stage = await Stage.open({ generation: 14, world, latency: () => ROUND_TRIP_MS / 2, ...script });
  const { player, fire } = await seatPlayer(stage);
  const clicked = stage.table.now;
  const trips: number[] = [];
  player.globals.Hooks.on("updateActor", () => trips.push((stage.table.now - clicked) / ROUND_TRIP_MS));
  await stage.play(fire(targets));
  stage.table.close();
  if (trips.length !== targets) throw new Error(`${targets} targets took ${trips.length} writes.`);
  return Math.max(...trips);
}

/** The JSON of every write that a creature's 80th hit causes, in kB. */
async function sentByHit(script: Script) {
  const world = await worldOf({ tokens: 2, cards: 0 }, script);
  const stage = await Stage.open({ ...QUIET_TABLE, world, ...script });
  const { fire } = await seatPlayer(stage);
  for (let hit = 1; hit < 80; hit++) await stage.play(fire(1));
  const sent = { all: 0, update: 0 };
  stage.table.server.onWrite(({ documentName, data }) => {
    const size = Buffer.byteLength(JSON.stringify(data)) / 1000;
    sent.all += size;
    if (documentName === "Actor") sent.update += size;
  });
  await stage.play(fire(1));
  stage.table.close();
  if (sent.update === 0) throw new Error("The 80th hit was not applied.");
  return sent;
}

/** The two worlds take turns, so that other load on the machine falls on both. The first 110 hits fill the ledger. */
async function compareWorlds(): Promise<void> {
  const runs = [];
  for (const size of [
    { tokens: 50, cards: 1000 },
    { tokens: 500, cards: 10_000 },
  ]) {
    const stage = await Stage.open({ ...QUIET_TABLE, world: await worldOf(size) });
    runs.push({ stage, fire: (await seatPlayer(stage)).fire, times: [] as number[] });
  }
  for (let hit = 0; hit < 310; hit++) {
    for (const { stage, fire, times } of runs) {
      const start = performance.now();
      await stage.play(fire(1));
      if (hit >= 110) times.push(performance.now() - start);
    }
  }
  for (const { stage } of runs) stage.table.close();
  const [small, large] = runs.map(({ times }) => median(times)) as [number, number];
  const ratio = large / small;
  console.log(
    `One hit among 10,000 cards and 500 tokens: ${ms(large)}; among a tenth of them: ${ms(small)}; ${ratio.toFixed(2)}x (goal 1.2x, ${verdict(ratio <= 1.2)})`,
  );
}

export async function benchHits(baseline: Script): Promise<void> {
  for (const targets of [1, 20]) {
    const [now, before] = [await roundTrips(targets, {}), await roundTrips(targets, baseline)];
    console.log(
      `Round trips from click to health changed, ${targets} target(s): ${now} (baseline ${before}; goal 2, ${verdict(now <= 2)})`,
    );
  }
  const [now, before] = [await sentByHit({}), await sentByHit(baseline)];
  for (const [part, name, goal] of [
    ["all", "in all", 8],
    ["update", "in its creature's update", 2],
  ] as const) {
    console.log(
      `The 80th hit sends ${name}: ${now[part].toFixed(1)} kB (baseline ${before[part].toFixed(1)}; goal under ${goal}, ${verdict(now[part] < goal)})`,
    );
  }
  await compareWorlds();
}
