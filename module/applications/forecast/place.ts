/** Puts enemies on the viewed scene. */
import { freePlaces } from "../../../src/space/placement.ts";
import { viewedFloor } from "../../compat.ts";
import { inWorld, isCopyOf } from "../../data/world-actors.ts";
import { answered } from "../../sync/connection.ts";
import { t } from "../../utils/i18n.ts";
import { tokensFrom } from "../../utils/lookup.ts";
import { notify, Refusal } from "../../utils/notices.ts";
import { fightAlike, isEnemy, isHostile, isOutOfFight } from "./fighters.ts";
import { isReranked, type Member, rankIn } from "./member.ts";

type Creature = Actor.Implementation;

/** The world's actor that can stand for a compendium's: one of the same name, or an import that was only renamed. */
function standInFor(actor: Creature): Creature | undefined {
  const isImport = (other: Creature) => isCopyOf(actor.uuid, other);
  // An ally or a merchant does not stand in for an enemy.
  const isSameSort = (other: Creature) => other.type === actor.type && isEnemy(other) === isEnemy(actor);
  const known = game.actors.filter((other) => isSameSort(other) && !isOutOfFight(other));
  const namesakes = known.filter(({ name }) => name === actor.name);
  const same = [...namesakes, ...known.filter(isImport)].find((other) => fightAlike(other, actor));
  return same ?? namesakes.find(isImport) ?? namesakes[0];
}

/** The actor that a token of this one would fight as: itself, unless the world's stand-in for it differs. */
export function asPlaced(actor: Creature): Creature {
  const known = actor.pack && standInFor(actor);
  return known && !fightAlike(known, actor) ? known : actor;
}

/** Warns if the world's actor would fight differently from the compendium's. */
function checkedStandIn(actor: Creature): Creature | undefined {
  const known = standInFor(actor);
  if (known && !fightAlike(known, actor)) notify("warn", t("Forecast.differs", { name: known.name }));
  return known;
}

/** Linked tokens of one actor are all one creature, so a token is linked only if it is its actor's only one. */
function staysLinked(actor: Creature, placing: readonly Creature[], scene: Scene.Implementation): boolean {
  const isOnScene = tokensFrom(actor).some(({ parent }) => parent === scene);
  return actor.prototypeToken.actorLink && !isOnScene && placing.indexOf(actor) === placing.lastIndexOf(actor);
}

/**
 * One hostile token for each member, on free squares around the middle of the view. Resolves to the tokens' creatures, each
 * tried at its member's rank, which it has yet to be given.
 */
export async function placeTokens(members: readonly Member[], hidden: boolean): Promise<Member[]> {
  const { scene, stage } = canvas;
  if (!canvas.ready || !scene || !stage) throw new Refusal("noScene");
  const listed = members.map(({ actor }) => actor);
  const ranks = members.map(rankIn);
  const imported = new Map<Creature, Creature>();
  for (const actor of new Set(listed)) imported.set(actor, await inWorld(actor, checkedStandIn));
  const actors = listed.map((actor) => imported.get(actor)!);
  const { size } = scene.grid;
  const middle = stage.toLocal({ x: innerWidth / 2, y: innerHeight / 2 });
  const places = freePlaces(
    { x: Math.floor(middle.x / size), y: Math.floor(middle.y / size) },
    actors.map(({ prototypeToken: { width, height } }) => ({ width, height })),
    scene.tokens.map(({ x, y, width, height }) => ({ x: x / size, y: y / size, width, height })),
  );
  const tokens = await Promise.all(
    places.map(({ x, y }, index) => {
      const actor = actors[index]!;
      // Giving a linked token another rank would change the world's actor.
      const actorLink = staysLinked(actor, actors, scene) && !isReranked({ actor, rank: ranks[index] });
      const side = !isHostile(actor.prototypeToken) && { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE };
      return actor.getTokenDocument(
        { x: x * size, y: y * size, hidden, actorLink, ...side, ...viewedFloor() },
        { parent: scene },
      );
    }),
  );
  // A module may veto some of the tokens, so each is found again by an id that is chosen here.
  const sources = tokens.map((token) => ({ ...token.toObject(), _id: foundry.utils.randomID() }));
  await answered(() => scene.createEmbeddedDocuments("Token", sources, { keepId: true }), { resend: false });
  return sources.flatMap(({ _id }, index) => {
    const actor = scene.tokens.get(_id)?.actor;
    return actor ? [{ actor, rank: ranks[index] }] : [];
  });
}
