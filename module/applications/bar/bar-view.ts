/** What the action bar shows, and for whom. */
import { oddsFor } from "../../../src/odds/odds.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { attacksOf } from "../../../src/rules/creature.ts";
import { readNumbered } from "../../../src/rules/squads.ts";
import { isCounted, STATUSES } from "../../../src/rules/statuses.ts";
import { signed } from "../../../src/schema/language.ts";
import { exposureTo } from "../../attack/caught.ts";
import { gatherAttack } from "../../attack/gather.ts";
import { roundsLoaded, shortageNow, usesLeft } from "../../attack/supplies.ts";
import { targetedTokens } from "../../canvas/selection.ts";
import { squadAmong } from "../../canvas/squads.ts";
import { actingIn } from "../../combat/squads.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { stacksImage } from "../../ledger/icons.ts";
import { conditionHint, lifeLabel } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { combatOf, findActor, nameOf, selectedTokens } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { iconPath } from "../../utils/system.ts";
import { amount, percent } from "../odds/numbers.ts";
import { linesFor } from "../odds/panel.ts";

type Token = TokenDocument.Implementation;

/**
 * A selected token with the selected members of its squad; or else, for a GM, those whose turn it is; or else the
 * user's character.
 */
export function barCreatures(): Actor.Implementation[] {
  const acting = game.user.isGM && game.combat ? actingIn(game.combat).flatMap(({ token }) => token ?? []) : [];
  const tokens = selectedTokens().length > 0 ? selectedTokens() : acting;
  const lead = tokens.find(({ actor }) => actor && !actor.system.down) ?? tokens[0];
  const others = squadAmong(tokens, lead ?? null).filter((token) => token !== lead);
  const actors = lead ? [lead, ...others].map(({ actor }) => actor) : [game.user.character];
  return actors.flatMap((actor) => (actor?.isOwner && findActor(actor.uuid)) || []);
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
  return squadAmong(tokens, actor.token).filter((token) => !token.actor?.system.down);
}

/** Against a creature that the user may not observe, the odds run from the worst baseline armor to the best. */
function oddsAgainstTarget(item: Usable) {
  const [token] = targetedTokens();
  const target = token && exposureTo(item, token);
  if (!target) return null;
  const against = oddsFor(gatherAttack(item), houseRules());
  const odds = linesFor([target]).map((line) => against(line.target));
  const spanOf = (values: number[], shown: (value: number) => string) =>
    [...new Set([Math.min(...values), Math.max(...values)].map(shown))].join("–");
  const means = odds.map(({ mean }) => mean);
  return {
    hit: spanOf(
      odds.map(({ hit }) => hit),
      (chance) => percent(chance),
    ).replace(/\s*%–/, "–"),
    mean: spanOf(means, odds.length > 1 ? (mean) => String(Math.round(mean)) : amount),
    poor: odds.every(({ wound, onlyByCritical }) => wound === 0 || onlyByCritical),
  };
}

function attackView(item: Usable) {
  try {
    return { toHit: signed(gatherAttack(item).roll?.bonus ?? 0), odds: oddsAgainstTarget(item) };
  } catch (error) {
    // Show no bonus for a weapon that cannot attack. Clicking it tells the user why.
    if (error instanceof Refusal) return { toHit: "?" };
    throw error;
  }
}

function tileOf(item: Usable | Item.OfType<"feature">) {
  const { id, name, img } = item;
  const attacks = !item.is("feature") && item.system.action === "attack";
  const left = !item.is("feature") && item.system.needsAmmunition ? roundsLoaded(item) : usesLeft(item);
  return {
    id,
    name,
    img,
    left: left !== null && { count: left, text: t("Sheet.left", { left }) },
    isSpent: shortageNow(item) !== null,
    ...(attacks && attackView(item)),
  };
}

export function barView() {
  const creatures = barCreatures();
  const [actor] = creatures;
  if (!actor) return null;
  const { system } = actor;
  const items = actor.items.contents.sort((one, other) => one.sort - other.sort);
  const usable = (type: "weapon" | "consumable") =>
    items.flatMap((item) => (item.is(type) && item.system.quantity > 0 ? [item] : []));
  const features = items.flatMap((item) =>
    item.is("feature") && (item.system.defense.ability || item.system.uses.max !== null) ? [item] : [],
  );
  const combat = combatOf(actor);
  const squad = squadOf(actor).length;
  return {
    name:
      creatures.length > 1
        ? t("Bar.several", { name: readNumbered(nameOf(actor)).stem, count: creatures.length })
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
    tiles: [...usable("weapon"), ...usable("consumable"), ...features].map(tileOf),
    squad: canvas.ready && squad > creatures.length && squad,
    burns: creatures.length === 1 && system.stacks.burning > 0,
    isProne: creatures.length === 1 && system.conditions.has("prone"),
    endsTurn: combat !== undefined && actingIn(combat).some((combatant) => combatant.actor === actor),
  };
}
