/** Reads a scene's enemies against the fight that the adventure wrote for it, and changes their tokens. */
import { MOST_CREATURES } from "../../../src/forecast/limits.ts";
import type { WrittenFight } from "../../../src/packs/starters.ts";
import { hash, sameJson } from "../../../src/schema/hash.ts";
import type { Point } from "../../../src/space/geometry.ts";
import { fightAlike, isFighter, isHostile } from "../forecast/fighters.ts";
import { isReranked } from "../forecast/member.ts";
import { centreOf } from "../../canvas/distance.ts";
import { placesFor } from "../../canvas/placing.ts";
import { removeTokens } from "../../cards/placing-tokens.ts";
import { setRank } from "../../characters/ranks.ts";
import { floorBeside } from "../../compat.ts";
import { isRank, type Rank } from "../../data/ranks.ts";
import { answered, unlessGone } from "../../sync/connection.ts";
import { Refusal } from "../../utils/notices.ts";

type Creature = Actor.Implementation;
type Token = TokenDocument.Implementation;

/** One kind of enemy in a written fight. */
export interface Kind {
  actor: Creature;
  /** Where its tokens were first placed. */
  posts: Point[];
  /** The ids of those tokens, and then the ids that adjusting gives to new ones. Any other token is the GM's. */
  ids: string[];
}

function isEnemy(token: Token): boolean {
  const { actor } = token;
  return actor?.type === "npc" && isFighter(actor) && !actor.system.ally && isHostile(token);
}

const gearOf = ({ items }: Creature) =>
  items.filter((item) => !isRank(item)).map(({ name, system }) => `${name} ${system.ware?.quantity}`);

/** A token that has been given loot is no plain copy, though it would fight as one. */
const isPlainCopy = (copy: Creature, actor: Creature) =>
  fightAlike(copy, actor) && sameJson(gearOf(copy).sort(), gearOf(actor).sort());

const isAt = (token: Token, { x, y }: Point) => token.x === x && token.y === y;

export class Cast {
  readonly kinds: Kind[];
  readonly #scene: Scene.Implementation;
  /** The party comes from the left, so no enemy is placed left of this. */
  readonly #front: number;

  constructor(scene: Scene.Implementation, { cast }: WrittenFight) {
    this.#scene = scene;
    this.#front = Math.min(...cast.map(({ x }) => x));
    this.kinds = [...new Set(cast.map(({ actorId }) => actorId))].map((id) => {
      const actor = game.actors.get(id);
      if (!actor) throw new Refusal("Adjust.noActor", { scene: scene.name });
      const posts = cast.filter(({ actorId }) => actorId === id);
      const spare = Array.from({ length: MOST_CREATURES }, (_each, index) => hash([id, index]));
      return { actor, posts, ids: [...posts.map(({ _id }) => _id), ...spare] };
    });
  }

  get enemies(): Creature[] {
    return this.#scene.tokens.filter(isEnemy).flatMap(({ actor }) => actor ?? []);
  }

  /** The enemies that the GM has added or changed, other than by a rank. They stay as they are. */
  get others(): Creature[] {
    const plain = this.kinds.flatMap((kind) => this.#plainTokensOf(kind));
    return this.enemies.filter((enemy) => !plain.some(({ actor }) => actor === enemy));
  }

  /** How many of a kind were written, less those that the GM has changed. */
  writtenCountOf(kind: Kind): number {
    return Math.max(0, kind.posts.length - (this.#tokensOf(kind).length - this.#plainTokensOf(kind).length));
  }

  /** Gives the scene this many plain tokens of a kind, all of this rank. It is safe to repeat. */
  async set(kind: Kind, count: number, rank: Rank | null): Promise<void> {
    await removeTokens(this.#plainTokensOf(kind).slice(count));
    for (let left = count; left > 0 && this.#plainTokensOf(kind).length < count; left--) await this.#add(kind);
    for (const { actor } of this.#plainTokensOf(kind))
      if (actor && isReranked({ actor, rank })) await setRank(actor, rank);
  }

  #tokensOf({ actor, ids }: Kind): Token[] {
    return this.#scene.tokens.filter(({ id, actorId }) => actorId === actor.id && ids.includes(id ?? ""));
  }

  /** Those at their first posts come first, and so are the last to be removed. */
  #plainTokensOf(kind: Kind): Token[] {
    const isAway = (token: Token) => Number(!kind.posts.some((post) => isAt(token, post)));
    return this.#tokensOf(kind)
      .filter((token) => isEnemy(token) && !token.actorLink && isPlainCopy(token.actor!, kind.actor))
      .sort((one, other) => isAway(one) - isAway(other));
  }

  /** A new token takes an empty post, or else stands beside each post in turn. */
  async #add(kind: Kind): Promise<void> {
    const { actor, posts } = kind;
    const scene = this.#scene;
    const alike = this.#tokensOf(kind);
    // Two tabs that add a token at the same moment choose the same id, so the scene gets one.
    const _id = kind.ids.find((id) => !scene.tokens.has(id));
    const isEmpty = (post: Point) => !alike.some((token) => isAt(token, post));
    const { x, y } = posts.find(isEmpty) ?? posts[alike.length % posts.length]!;
    const neighbour = alike[0] ?? scene.tokens.contents[0];
    const hidden = alike.length > 0 && alike.every((token) => token.hidden);
    const own = { x, y, hidden, actorLink: false, ...(neighbour && floorBeside(neighbour)) };
    const token = await actor.getTokenDocument(own, { parent: scene });
    const { width, height } = scene.dimensions;
    const side = { x: this.#front, y: 0, width: width - this.#front, height };
    const [place] = placesFor(token, centreOf(token), [actor], undefined, side) ?? [];
    if (!place || !_id) throw new Refusal("Adjust.noRoom", { name: actor.name, scene: scene.name });
    const source = { ...token.toObject(), _id, x: place.x, y: place.y };
    await unlessGone(
      () => !scene.tokens.has(_id),
      () => answered(() => scene.createEmbeddedDocuments("Token", [source], { keepId: true }), { resend: false }),
    );
    if (!scene.tokens.has(_id)) throw new Refusal("vetoed");
  }
}
