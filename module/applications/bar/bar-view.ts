/** What the action bar shows, and for whom. */
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { attacksOf } from "../../../src/rules/creature.ts";
import { readNumbered } from "../../../src/rules/squads.ts";
import { isCounted, STATUSES } from "../../../src/rules/statuses.ts";
import { copyOn } from "../../attack/wielders.ts";
import { knownLineFinder } from "../../canvas/cover.ts";
import { squadAmong } from "../../canvas/squads.ts";
import { helpersOf } from "../../cards/helpers.ts";
import { isManoeuvre } from "../../characters/manoeuvres.ts";
import { actingIn } from "../../combat/squads.ts";
import { stacksImage } from "../../ledger/icons.ts";
import { conditionHint, lifeLabel } from "../../utils/describe.ts";
import { counted, t } from "../../utils/i18n.ts";
import { allies, combatOf, findActor, identityOf, nameOf, selectedTokens, isPlaced } from "../../utils/lookup.ts";
import { houseRules } from "../../utils/settings.ts";
import { iconPath } from "../../utils/system.ts";
import { manoeuvreView } from "../manoeuvres.ts";
import { tileView } from "./tile-view.ts";
import { tilesOf } from "./tiles.ts";

type Token = TokenDocument.Implementation;

const isStanding = ({ actor }: Token) => actor !== null && !actor.system.isOut;

/** Those whose turn it is. The hidden attack only if they are selected, or if nobody else is there to stand for them. */
function actingTokens(): Token[] {
  const all = game.combat ? actingIn(game.combat).flatMap(({ token }) => token ?? []) : [];
  const acting = game.user.isGM ? all : all.filter((token) => isPlaced(token) && token.isOwner);
  const seen = acting.filter((token) => !token.hidden && isStanding(token));
  return seen.length > 0 ? seen : [acting.find(isStanding) ?? acting[0] ?? []].flat();
}

/**
 * A selected token with the selected members of its squad that are not down; or else those whose turn it is, which
 * for a player means one that they have placed; or else the user's character.
 */
export function barCreatures(): Actor.Implementation[] {
  const selected = selectedTokens().filter(({ actor }) => !actor?.system.isObject);
  const tokens = selected.length > 0 ? selected : actingTokens();
  const lead = tokens.find(isStanding) ?? tokens[0];
  const others = squadAmong(tokens, lead ?? null).filter((token) => token !== lead && isStanding(token));
  const actors = lead ? [lead, ...others].map(({ actor }) => actor) : [game.user.character];
  return actors.flatMap((actor) => (actor?.isOwner && findActor(actor.uuid)) || []);
}

/** Those who attack together from the bar, if it serves several. */
export function barAttackers(): Actor.Implementation[] | undefined {
  const creatures = barCreatures();
  return creatures.length > 1 ? creatures : undefined;
}

/**
 * The members of a creature's squad that are not down: those in its combat, or else all that are visible on its scene.
 */
export function squadOf(actor: Actor.Implementation): Token[] {
  if (!houseRules().squads) return [];
  const tokens =
    combatOf(actor)?.turns.flatMap(({ token }) => token ?? []) ??
    actor.token?.parent?.tokens.filter(({ hidden }) => !hidden) ??
    [];
  return squadAmong(tokens, actor.token).filter(isStanding);
}

/** The dying whom this creature stands beside, and so could stabilise. */
function dyingBeside(actor: Actor.Implementation) {
  const dying = [...game.actors.filter(({ type }) => type === "character"), ...allies()].filter(
    ({ system }) => system.life.state === "dying",
  );
  return dying
    .filter((other) => helpersOf(other, game.user).includes(actor) && !identityOf(other).hidden)
    .map((other) => ({ uuid: other.uuid, name: identityOf(other).name }));
}

export function barView() {
  const creatures = barCreatures();
  const [actor] = creatures;
  if (!actor) return null;
  const { system } = actor;
  const attackers = barAttackers();
  const onLine = knownLineFinder();
  const combat = combatOf(actor);
  const squad = squadOf(actor).length;
  const tiles = [...tilesOf(creatures)];
  const manoeuvres = tiles.flatMap(([id, item]) =>
    item?.is("weapon", "consumable") && isManoeuvre(item) ? { id, item } : [],
  );
  return {
    name:
      creatures.length > 1
        ? counted(creatures.map((each) => readNumbered(nameOf(each)).stem)).join(", ")
        : nameOf(actor),
    img: actor.token?.texture.src ?? actor.img,
    health: system.down
      ? lifeLabel(system.life)
      : t("Bar.health", { value: system.health.value, max: system.health.max }),
    share: Math.round((100 * system.health.value) / system.health.max),
    defenses: t("Bar.defenses", { grade: system.derived.grade.total, evasion: system.derived.evasion.total }),
    attacks: attacksOf(system) > 1 && t("Card.attacks", { of: attacksOf(system) }),
    marks: [
      ...STATUSES.filter((status) => system.stacks[status] > 0).map((status) => ({
        img: stacksImage(status, system.stacks[status]),
        text: isCounted(status)
          ? t("Stacks", { status: t(`Status.${status}`), count: system.stacks[status] })
          : t(`Status.${status}`),
      })),
      ...CONDITIONS.filter((id) => system.conditions.has(id)).map((id) => ({
        img: iconPath(`statuses/${id}`),
        text: conditionHint(id),
      })),
    ],
    tiles: tiles
      .filter(([, item]) => !item || !isManoeuvre(item))
      .map(([id, item]) => (item ? tileView(id, item, onLine, attackers) : {})),
    manoeuvres: manoeuvres.map(({ id, item }) =>
      manoeuvreView(id, [item, ...creatures.flatMap((each) => (each !== item.actor && copyOn(each, item)) || [])]),
    ),
    squad: canvas.ready && squad > creatures.length && squad,
    burns: creatures.length === 1 && system.stacks.burning > 0,
    dying: creatures.length === 1 ? dyingBeside(actor) : [],
    // A manoeuvre that ends Prone takes the place of this button.
    isProne:
      creatures.length === 1 &&
      system.conditions.has("prone") &&
      !manoeuvres.some(
        ({
          item: {
            system: { onSelf, ends },
          },
        }) => onSelf && ends === "prone",
      ),
    inCombat: combat !== undefined,
    endsTurn: combat !== undefined && actingIn(combat).some((combatant) => combatant.actor === actor),
  };
}
