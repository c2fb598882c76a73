/** Puts enemies on the viewed scene. */
import { freePlaces } from "../../../src/space/placement.ts";
import { viewedFloor } from "../../compat.ts";
import { answered } from "../../sync/connection.ts";
import { Refusal } from "../../utils/notices.ts";
import { fightAlike } from "./fighters.ts";

type Creature = Actor.Implementation;

/**
 * A token needs a world actor, so a compendium's is imported. An earlier import is reused unless it has been changed.
 */
async function inWorld(actor: Creature): Promise<Creature> {
  if (!actor.pack) return actor;
  const known = game.actors.find((other) => other._stats.compendiumSource === actor.uuid && fightAlike(other, actor));
  const source = game.actors.fromCompendium(actor, { clearFolder: true });
  const imported = known ?? (await answered(() => Actor.implementation.create(source), { resend: false }));
  if (!imported) throw new Refusal("vetoed");
  return imported;
}

/** One token for each actor listed, on free squares around the middle of the view. */
export async function placeTokens(
  actors: readonly Creature[],
  hidden: boolean,
): Promise<TokenDocument.Implementation[]> {
  const { scene, stage } = canvas;
  if (!canvas.ready || !scene || !stage) throw new Refusal("noScene");
  const imported = new Map<Creature, Creature>();
  for (const actor of new Set(actors)) imported.set(actor, await inWorld(actor));
  const { size } = scene.grid;
  const middle = stage.toLocal({ x: innerWidth / 2, y: innerHeight / 2 });
  const places = freePlaces(
    { x: Math.floor(middle.x / size), y: Math.floor(middle.y / size) },
    actors.map(({ prototypeToken: { width, height } }) => ({ width, height })),
    scene.tokens.map(({ x, y, width, height }) => ({ x: x / size, y: y / size, width, height })),
  );
  const tokens = await Promise.all(
    places.map(({ x, y }, index) =>
      imported
        .get(actors[index]!)!
        .getTokenDocument({ x: x * size, y: y * size, hidden, ...viewedFloor() }, { parent: scene }),
    ),
  );
  const sources = tokens.map((token) => token.toObject());
  return (await answered(() => scene.createEmbeddedDocuments("Token", sources), { resend: false })) ?? [];
}
