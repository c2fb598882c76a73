import type { WorldData } from "../practice/headless/table.ts";
import type { Data, Loose } from "../practice/shared/objects.ts";
import { Stage } from "../tools/stage.ts";
import { median, ms } from "./timing.ts";

const ROUND_TRIP_MS = 100;

const ITEMS = [
  {
    name: "Lance",
    type: "weapon",
    system: { attackBonus: 99, parts: [{ dice: "4d4", type: "cold" }], ammo: { kind: "ice" } },
  },
  { name: "Ice", type: "ammunition", system: { kind: "ice", quantity: 9999 } },
];

const verdict = (met: boolean) => (met ? "met" : "MISSED");

/** A player who has the lance, and a way to fire it at the first few tokens. It hits every time. */
async function seatPlayer(stage: Stage) {
  const player = await stage.join("player");
  const lance = player.game.actors.getName("Hero").items.getName("Lance");
  const targets: Loose[] = player.game.scenes.contents[0].tokens.contents.slice(1);
  const fire = (count: number) => {
    player.dice(10);
    return player.globals.armorGrade.attack(lance, { targets: targets.slice(0, count) });
  };
  return { player, fire };
}

/** A saved world of this many tokens and landed cards. */
async function worldOf(tokens: number, messages: number): Promise<WorldData> {
  const stage = await Stage.open({ generation: 14, ui: false });
  await stage.creature({ name: "Hero", type: "character", owner: "player", items: ITEMS });
  const { actorId } = (await stage.creature({ health: 99_999 })).token(stage.gm);
  const scene = stage.gm.game.scenes.contents[0];
  await stage.play(
    scene.createEmbeddedDocuments(
      "Token",
      Array.from({ length: tokens - 2 }, () => ({ name: "Raider", actorId })),
    ),
  );
  // These cards struck a token that has since been deleted.
  const victim = await stage.place(actorId);
  await stage.play(stage.gm.globals.armorGrade.damage(victim.token(stage.gm), { dice: "4d4", type: "cold" }));
  await stage.play(victim.token(stage.gm).delete());
  const world = stage.table.server.snapshot();
  stage.table.close();
  const copy = (_: unknown, index: number): Data => ({
    ...structuredClone(world.ChatMessage![0]),
    _id: String(index).padStart(16, "m"),
  });
  return { ...world, ChatMessage: Array.from({ length: messages }, copy) };
}

/** In virtual time, which counts the network and nothing else. */
async function countRoundTrips(targets: number): Promise<void> {
  const stage = await Stage.open({ generation: 14, world: await worldOf(21, 0), latency: () => ROUND_TRIP_MS / 2 });
  const { player, fire } = await seatPlayer(stage);
  const clicked = stage.table.now;
  const seen = { health: [] as number[], any: [] as number[] };
  const trips = () => (stage.table.now - clicked) / ROUND_TRIP_MS;
  player.globals.Hooks.on("updateActor", () => seen.health.push(trips()));
  for (const hook of ["updateActor", "updateItem", "updateChatMessage", "createActiveEffect"])
    player.globals.Hooks.on(hook, () => seen.any.push(trips()));
  await stage.play(fire(targets));
  stage.table.close();
  if (seen.health.length !== targets) throw new Error(`${targets} targets took ${seen.health.length} writes.`);
  const [health, settled] = [Math.max(...seen.health), Math.max(...seen.any)];
  console.log(
    `Round trips for ${targets} target(s): ${health} to health changed (goal 3, ${verdict(health <= 3)}); ${settled} to settled (goal 5, ${verdict(settled <= 5)})`,
  );
}

/** The two worlds take turns, so that other load on the machine falls on both. The first 60 hits fill the ledger. */
async function compareWorlds(): Promise<void> {
  const runs = [];
  for (const [tokens, messages] of [
    [50, 1000],
    [500, 10_000],
  ] as const) {
    const stage = await Stage.open({ generation: 14, world: await worldOf(tokens, messages), ui: false });
    runs.push({ stage, fire: (await seatPlayer(stage)).fire, times: [] as number[] });
  }
  for (let hit = 0; hit < 260; hit++) {
    for (const { stage, fire, times } of runs) {
      const start = performance.now();
      await stage.play(fire(1));
      if (hit >= 60) times.push(performance.now() - start);
    }
  }
  for (const { stage } of runs) stage.table.close();
  const [small, large] = runs.map(({ times }) => median(times)) as [number, number];
  const ratio = large / small;
  console.log(
    `One hit among 10,000 cards and 500 tokens: ${ms(large)}; among a tenth of them: ${ms(small)}; ${ratio.toFixed(2)}x (goal 1.2x, ${verdict(ratio <= 1.2)})`,
  );
}

export async function benchHits(): Promise<void> {
  for (const targets of [1, 20]) await countRoundTrips(targets);
  await compareWorlds();
}
