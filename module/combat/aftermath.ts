import { readNumbered } from "../../src/rules/squads.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { moveUses, spentUses } from "../attack/uses.ts";
import { removeTokens } from "../cards/placing-tokens.ts";
import { scheduleStability } from "../cards/upkeep.ts";
import { clearStatuses, endEffects } from "../ledger/edits.ts";
import { ledgerOf } from "../ledger/read.ts";
import { addEntries } from "../ledger/write.ts";
import { unlessGone } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { counted } from "../utils/i18n.ts";
import { combatOn, findActor, isPlaced, isStored, nameOf, scenesOf } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import { objectsLeftBy } from "./objects.ts";

const fightersIn = (combat: Combat.Implementation): Actor.Implementation[] => [
  ...new Set(combat.combatants.contents.flatMap(({ actor }) => (actor && findActor(actor.uuid)) ?? [])),
];

function hasLeftovers(actor: Actor.Implementation): boolean {
  const { stacks, effects } = ledgerOf(actor).state;
  return STATUSES.some((status) => stacks[status] > 0) || effects.some(({ turns }) => turns !== null);
}

/** The ledger records the uses that come back, so that they cannot answer a hit from before. */
async function recoverRoundUses(actor: Actor.Implementation): Promise<void> {
  const uses = spentUses(actor, ["round"]);
  if (Object.keys(uses).length === 0) return;
  const id = foundry.utils.randomID();
  await allOf([moveUses(actor, uses), addEntries(actor, [{ type: "change", id, change: { uses } }])]);
}

/** No turn will start now, so the effects that last until one end without a question. */
async function endUntilTurnStart(actor: Actor.Implementation): Promise<void> {
  const ids = ledgerOf(actor).state.effects.flatMap(({ id, untilTurnStart }) => (untilTurnStart ? id : []));
  if (ids.length > 0) await endEffects(actor, ids);
}

/** What items have placed on this combat's scenes, but for a scene where another combat goes on. */
function placedAround(combat: Combat.Implementation): TokenDocument.Implementation[] {
  return scenesOf(combat).flatMap((scene) => (combatOn(scene) ? [] : scene.tokens.filter(isPlaced)));
}

/**
 * Statuses do not tick or run out outside combat, so the GM is asked whether to clear those that remain, and the tokens
 * that items have placed.
 */
async function offerToClear(fighters: readonly Actor.Implementation[], combat: Combat.Implementation): Promise<void> {
  const stillFighting = game.combats.filter(({ started }) => started).flatMap(fightersIn);
  const actors = fighters.filter((actor) => !stillFighting.includes(actor));
  await Promise.all(actors.map(recoverRoundUses));
  const afflicted = actors.filter(hasLeftovers);
  const placed = game.user.isGM ? placedAround(combat) : [];
  if (afflicted.length + placed.length === 0) return;
  let removes = true;
  const agreed = await foundry.applications.api.DialogV2.confirm({
    classes: [SYSTEM_ID],
    window: { title: "ARMOR_GRADE.Aftermath.title" },
    content: await renderTemplate("dialogs/aftermath", {
      names: afflicted.map(nameOf),
      placed: counted(placed.map(({ name }) => readNumbered(name).stem)),
    }),
    yes: {
      callback: (_event: Event, button: HTMLButtonElement) => {
        removes = !button.form?.querySelector("[name=placed]:not(:checked)");
        return true;
      },
    },
  });
  if (agreed) await Promise.all(afflicted.map((actor) => clearStatuses(actor)));
  if (agreed && removes) await removeTokens(placed);
}

/** An object's statuses last until the combat ends, so nobody is asked. A fire that is being applied comes first. */
async function clearObjects(combat: Combat.Implementation): Promise<void> {
  const clear = (actor: Actor.Implementation) =>
    unlessGone(
      () => isStored(actor),
      () => allOf([recoverRoundUses(actor), hasLeftovers(actor) && clearStatuses(actor)]),
    );
  await allOf(objectsLeftBy(combat).map((actor) => inQueue("ledger", [actor], () => clear(actor))));
}

/**
 * Stabilises dying characters who have left combat. Core updates the combat after the hook, so wait for a microtask.
 */
function reviewTheDying(combatants: Iterable<Combatant.Implementation>): void {
  const actors = [...game.actors, ...[...combatants].flatMap(({ actor }) => actor ?? [])];
  void Promise.resolve().then(() => actors.filter(({ system }) => system.canBeDying).forEach(scheduleStability));
}

/** Calls back in the tab that ends a combat, with those who were in it. No other tab hears the `pre` hook. */
export function onCombatEnded(
  listener: (fighters: Actor.Implementation[], combat: Combat.Implementation) => unknown,
): void {
  const ending = new WeakMap<Combat.Implementation, Actor.Implementation[]>();
  Hooks.on("preDeleteCombat", (combat) => void ending.set(combat, fightersIn(combat)));
  Hooks.on("deleteCombat", (combat) => {
    const fighters = ending.get(combat);
    if (fighters) attempt(() => listener(fighters, combat));
  });
}

export function watchCombatEnds(): void {
  Hooks.on("deleteCombat", ({ combatants }) => reviewTheDying(combatants));
  Hooks.on("deleteCombatant", (combatant) => reviewTheDying([combatant]));
  Hooks.on("updateCombat", ({ combatants }, { round }) => round === 0 && reviewTheDying(combatants));
  onCombatEnded((fighters) => allOf(fighters.filter(({ isOwner }) => isOwner).map(endUntilTurnStart)));
  onCombatEnded(offerToClear);
  Hooks.on("deleteCombat", (combat, _options, userId) => {
    if (userId === game.user.id && game.user.isGM) attempt(() => clearObjects(combat));
  });
}
