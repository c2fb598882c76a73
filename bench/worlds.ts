/** The worlds that are measured. Each is played into being by the script that will open it. */
import type { WorldData } from "../practice/headless/table.ts";
import type { Data, Loose } from "../practice/shared/objects.ts";
import { Stage } from "../tools/stage.ts";
import type { Script } from "./baseline.ts";

/** No sidebar is drawn. The millisecond on the network gives each card a time of its own. */
export const QUIET_TABLE = { generation: 14, ui: false, latency: () => 1 } as const;

const ITEMS = [
  {
    name: "Lance",
    type: "weapon",
    system: { attackBonus: 99, parts: [{ dice: "4d4", type: "cold" }], ammo: { kind: "ice" } },
  },
  { name: "Ice", type: "ammunition", system: { kind: "ice", quantity: 9999 } },
];

/** A player who has the lance, and a way to fire it at the first few tokens. It hits every time. */
export async function seatPlayer(stage: Stage) {
  const player = await stage.join("player");
  const lance = player.game.actors.getName("Hero").items.getName("Lance");
  const targets: Loose[] = player.game.scenes.contents[0].tokens.contents.slice(1);
  player.globals.CONFIG.Dice.randomUniform = () => 0.5;
  const fire = (count: number) => player.globals.armorGrade.attack(lance, { targets: targets.slice(0, count) });
  return { player, fire };
}

interface Size {
  tokens: number;
  cards: number;
  /** This many tokens have been hit often enough to fill their ledgers. */
  veterans?: number;
}

const HITS_TO_FILL = 110;

export async function worldOf({ tokens, cards, veterans = 0 }: Size, script: Script = {}): Promise<WorldData> {
  const stage = await Stage.open({ ...QUIET_TABLE, ...script });
  await stage.creature({ name: "Hero", type: "character", owner: "player", items: ITEMS });
  const { actorId } = (await stage.creature({ health: 99_999 })).token(stage.gm);
  const scene = stage.gm.game.scenes.contents[0];
  const place = (length: number) =>
    stage.play(
      scene.createEmbeddedDocuments(
        "Token",
        Array.from({ length }, () => ({ name: "Raider", actorId })),
      ),
    );
  // Every card is a copy of the one that was applied to this token.
  const victim = await stage.place(actorId);
  await stage.play(stage.gm.globals.armorGrade.damage(victim.token(stage.gm), { dice: "4d4", type: "cold" }));
  await stage.play(victim.token(stage.gm).delete());
  if (veterans > 0) {
    await place(veterans - 1);
    const { fire } = await seatPlayer(stage);
    for (let hit = 0; hit < HITS_TO_FILL; hit++) await stage.play(fire(veterans));
    const { chilled } = scene.tokens.contents.at(-1).actor.system.stacks;
    if (chilled !== HITS_TO_FILL) throw new Error(`${chilled} of ${HITS_TO_FILL} hits were applied.`);
  }
  await place(tokens - scene.tokens.size);
  const world = stage.table.server.snapshot();
  stage.table.close();
  const copy = (_: unknown, index: number): Data => ({
    ...structuredClone(world.ChatMessage![0]),
    _id: String(index).padStart(16, "m"),
  });
  return { ...world, ChatMessage: Array.from({ length: cards }, copy) };
}
