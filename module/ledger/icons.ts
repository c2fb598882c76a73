/** The Active Effects that show what the ledger holds: stacks, being down, and applied effects. Each has a fixed id. */
import { lifeIn } from "../../src/ledger/change.ts";
import { CONDITIONS } from "../../src/rules/conditions.ts";
import type { Life } from "../../src/rules/dying.ts";
import { isBarredToObjects } from "../../src/rules/objects.ts";
import { isCounted, type Status, STATUSES } from "../../src/rules/statuses.ts";
import type { AppliedEffect } from "../../src/schema/values.ts";
import { alwaysShown, withChanges } from "../compat.ts";
import { answered, unlessGone } from "../sync/connection.ts";
import { isOld } from "../sync/format.ts";
import { allOf } from "../sync/queue.ts";
import { finished, schedule, type Task } from "../sync/tasks.ts";
import { effectName, lifeLabel } from "../utils/describe.ts";
import { t } from "../utils/i18n.ts";
import { isStored } from "../utils/lookup.ts";
import { iconPath, SYSTEM_ID } from "../utils/system.ts";
import { ledgerOf } from "./read.ts";
import { ownOptions } from "./write.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ActiveEffect: { "armor-grade": { stacks?: number } };
  }
}

/** The effect that shows a status or a condition has a fixed id, so that adding it twice cannot make two. */
export const iconId = (name: string) => `ag${name}`.padEnd(16, "0").slice(0, 16);
export const DOWN_ICON_ID = iconId("down");

/** The highest count that has its own picture. */
const MOST_PICTURED = 20;

const ICON_IDS = [...STATUSES.map(iconId), DOWN_ICON_ID];

/** Whether this is an item's effect that a card applied to a creature. */
export const isApplied = (effect: ActiveEffect.Implementation) =>
  effect.type === "onHit" && effect.parent instanceof Actor && /^[0-9a-f]{16}$/.test(effect.id ?? "");

/** Whether this shows stacks or being down, and so is not for editing. */
export const isIcon = (effect: ActiveEffect.Implementation) => ICON_IDS.includes(effect.id ?? "");

/** Core has no stack counter, so the number is in the picture. */
export function stacksImage(status: Status, count: number): string {
  if (!isCounted(status) || count === 0) return iconPath(`statuses/${status}`);
  return iconPath(`statuses/${status}-${count > MOST_PICTURED ? "many" : count}`);
}

function icon(_id: string, name: string, img: string, status: string, stacks: number, overlay = false) {
  const flags = { [SYSTEM_ID]: { stacks }, core: { overlay } };
  return { _id, name, img, statuses: [status], flags, ...alwaysShown() };
}

function lifeImage({ state, turns }: Life, canBeDying: boolean): string {
  const down = canBeDying ? "unconscious" : "dead";
  const name = { up: "stable", down, dying: `dying-${turns}`, stable: "stable", dead: "dead" }[state];
  return iconPath(`statuses/${name}`);
}

function stacksLabel(status: Status, count: number): string {
  const name = t(`Status.${status}`);
  return isCounted(status) ? t("Stacks", { status: name, count }) : name;
}

/** The name of an effect that mirrors the ledger, in this user's language. Its stored name is in its creator's. */
export function drawnName(effect: ActiveEffect.Implementation, actor: Actor.Implementation): string | undefined {
  const { state } = ledgerOf(actor);
  const applied = state.effects.find(({ id }) => id === effect.id);
  const status = STATUSES.find((each) => iconId(each) === effect.id);
  if (status) return stacksLabel(status, effect.getFlag(SYSTEM_ID, "stacks") ?? 1);
  return effect.id === DOWN_ICON_ID && actor.system.down
    ? lifeLabel(actor.system.life, actor.system.isObject)
    : applied && effectName(applied.name);
}

function iconsOf(actor: Actor.Implementation) {
  const { state } = ledgerOf(actor);
  const { stacks } = state;
  const { canBeDying, isObject } = actor.system;
  const held = STATUSES.filter((status) => stacks[status] > 0 && !(isObject && isBarredToObjects(status)));
  const icons = held.map((status) => {
    const count = stacks[status];
    return icon(iconId(status), stacksLabel(status, count), stacksImage(status, count), status, count);
  });
  const life = lifeIn(state, actor.system.health.max);
  if (life.state === "up") return icons;
  // A wreck counts for nothing, so its statuses are not shown. Modules know by `dead` to pass over it.
  if (isObject) return [icon(DOWN_ICON_ID, lifeLabel(life, isObject), iconPath("statuses/wrecked"), "dead", 1, true)];
  const condition = canBeDying && life.state !== "dead" ? "unconscious" : "dead";
  return [...icons, icon(DOWN_ICON_ID, lifeLabel(life), lifeImage(life, canBeDying), condition, 1, true)];
}

function appliedEffectData({ id, name, img, statuses, changes, ...timing }: AppliedEffect) {
  const { trigger, turns, untilRest = false, untilTurnStart = false, group = "" } = timing;
  const effect = {
    _id: id,
    type: "onHit" as const,
    name: effectName(name),
    img: img && /\.(svg|png|webp|jpe?g|gif|avif)$/i.test(img) ? img : iconPath("types/effect"),
    // v13 draws an effect on the token only if it has a status, and its own id does no harm as one.
    statuses: [...statuses, id],
    system: { trigger, turns, untilRest, untilTurnStart, group },
    ...alwaysShown(),
  };
  return withChanges(effect, changes);
}

function planOf(actor: Actor.Implementation) {
  const icons = iconsOf(actor);
  const wanted = [...icons, ...ledgerOf(actor).state.effects.map(appliedEffectData)];
  const drawn = actor.effects.filter((effect) => isIcon(effect) || isApplied(effect));
  const isOutdated = ({ _id, img, flags }: (typeof icons)[number]) =>
    drawn.some(
      (effect) =>
        effect.id === _id && (effect.img !== img || effect.getFlag(SYSTEM_ID, "stacks") !== flags[SYSTEM_ID].stacks),
    );
  return {
    create: wanted.filter(({ _id }) => !actor.effects.has(_id)),
    change: icons.filter(isOutdated),
    remove: drawn.flatMap(({ id }) => id ?? []).filter((id) => !wanted.some(({ _id }) => _id === id)),
  };
}

/** If another tab has already drawn an icon, our write fails. That is harmless, and the next run draws what is left. */
async function drawIcons(actor: Actor.Implementation): Promise<void> {
  const { create, change, remove } = planOf(actor);
  const has = (id: string) => actor.effects.has(id);
  const write = (ids: string[], present: boolean, send: () => Promise<unknown>) =>
    unlessGone(
      () => ids.length > 0 && isStored(actor) && ids.every((id) => has(id) === present),
      () => answered(send, { resend: false }),
    );
  const idsOf = (effects: { _id: string }[]) => effects.map(({ _id }) => _id);
  await allOf([
    write(idsOf(create), false, () =>
      actor.createEmbeddedDocuments("ActiveEffect", create, { ...ownOptions(), keepId: true }),
    ),
    write(idsOf(change), true, () =>
      actor.updateEmbeddedDocuments("ActiveEffect", change, { ...ownOptions(), diff: false }),
    ),
    write(remove, true, () => actor.deleteEmbeddedDocuments("ActiveEffect", remove, { ...ownOptions(), render: true })),
  ]);
}

/**
 * Foundry reports an error when two tabs create the same effect. So the tab whose write first put the icons out of date
 * updates them, and repeats until they match the ledger, even if other tabs write meanwhile.
 */
export function scheduleIcons(actor: Actor.Implementation, first: Task["first"]): void {
  const isNeeded = () =>
    isStored(actor) && !isOld(actor) && Object.values(planOf(actor)).some(({ length }) => length > 0);
  schedule(`icons-${actor.uuid}`, { isNeeded, run: () => drawIcons(actor), first, repeats: true });
}

export const iconsDrawn = (uuid: string) => finished(`icons-${uuid}`);

export function registerStatuses(): void {
  const entry = (id: string) => ({ id, name: `ARMOR_GRADE.Status.${id}`, img: iconPath(`statuses/${id}`) });
  CONFIG.statusEffects = [...STATUSES, ...CONDITIONS].map((id) => ({ ...entry(id), _id: iconId(id) }));
  CONFIG.specialStatusEffects.BLIND = "blinded";
}
