/** Effects with fixed ids that picture what the ledger holds: stacks, being down, and what abilities gave. */
import { MARKERS } from "../../src/rules/markers.ts";
import { isDown } from "../../src/rules/health.ts";
import { type Status, STATUSES } from "../../src/rules/statuses.ts";
import { alwaysShown } from "../compat.ts";
import { t } from "../utils/i18n.ts";
import { findActor } from "../utils/lookup.ts";
import { iconPath, SYSTEM_ID } from "../utils/system.ts";
import { stateOf, write } from "../ledger/books.ts";
import { giftEffect } from "../ledger/gifts.ts";
import { allOf } from "../utils/queue.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ActiveEffect: { "armor-grade": { stacks?: number } };
  }
}

/** The highest count that has its own picture. */
const MOST_PICTURED = 20;

export const iconId = (name: string) => `ag${name}`.padEnd(16, "0");
export const DOWN_ICON_ID = iconId("down");
const ICON_IDS = [...STATUSES.map(iconId), DOWN_ICON_ID];

/** Whether this is the copy of an ability's effect that the ledger gave to a creature. */
export const isGiven = (effect: ActiveEffect.Implementation) =>
  effect.type === "onHit" && effect.parent instanceof Actor && /^[0-9a-f]{16}$/.test(effect.id ?? "");

/** Whether the ledger drew this effect, so that it is not for editing. */
export const isIcon = (effect: ActiveEffect.Implementation) => ICON_IDS.includes(effect.id ?? "");

const stacksLabel = (status: Status, count: number) =>
  status === "burning" ? t("Status.burning") : t("Stacks", { status: t(`Status.${status}`), count });

/** Core has no stack counter, so the number is in the picture. */
export function stacksImage(status: Status, count: number): string {
  if (status === "burning" || count === 0) return iconPath(`statuses/${status}`);
  return iconPath(`statuses/${status}-${count > MOST_PICTURED ? "many" : count}`);
}

function icon(_id: string, name: string, img: string, status: string, stacks: number, overlay = false) {
  const flags = { [SYSTEM_ID]: { stacks }, core: { overlay } };
  return { _id, name, img, statuses: [status], flags, ...alwaysShown() };
}

function planOf(actor: Actor.Implementation) {
  const { health, stacks, effects: timers } = stateOf(actor);
  const wanted = STATUSES.filter((status) => stacks[status] > 0).map((status) =>
    icon(
      iconId(status),
      stacksLabel(status, stacks[status]),
      stacksImage(status, stacks[status]),
      status,
      stacks[status],
    ),
  );
  if (isDown(health)) {
    const marker = actor.type === "character" ? "unconscious" : "dead";
    wanted.push(icon(DOWN_ICON_ID, t("Down"), iconPath(`statuses/${marker}`), marker, 1, true));
  }
  const ids = [...wanted.map(({ _id }) => _id), ...timers.map(({ id }) => id)];
  const drawn = actor.effects.filter((effect) => isIcon(effect) || isGiven(effect));
  const isStale = ({ _id, flags }: (typeof wanted)[number]) =>
    drawn.some((effect) => effect.id === _id && effect.getFlag(SYSTEM_ID, "stacks") !== flags[SYSTEM_ID].stacks);
  return {
    create: [
      ...wanted.filter(({ _id }) => !actor.effects.has(_id)),
      ...timers.flatMap(({ id }) => (actor.effects.has(id) ? [] : (giftEffect(actor, id) ?? []))),
    ],
    update: wanted.filter(isStale),
    remove: drawn.flatMap(({ id }) => id ?? []).filter((id) => !ids.includes(id)),
  };
}

export const iconsAreOff = (actor: Actor.Implementation) =>
  Object.values(planOf(actor)).some(({ length }) => length > 0);

export async function drawIcons(actor: Actor.Implementation): Promise<void> {
  const { create, update, remove } = planOf(actor);
  const operation = { armorGrade: {} };
  const exists = (id: string) => findActor(actor.uuid)?.effects.has(id);
  // Another tab may draw the same icon at a handover. Then this write fails, with nothing left for it to do.
  await allOf([
    write(
      () => create.length > 0 && create.every(({ _id }) => exists(_id) === false),
      () => actor.createEmbeddedDocuments("ActiveEffect", create, { ...operation, keepId: true }),
    ),
    write(
      () => update.length > 0 && update.every(({ _id }) => exists(_id)),
      () => actor.updateEmbeddedDocuments("ActiveEffect", update, { ...operation, diff: false }),
    ),
    write(
      () => remove.length > 0 && remove.every(exists),
      () => actor.deleteEmbeddedDocuments("ActiveEffect", remove, { ...operation, render: true }),
    ),
  ]);
}

export function registerStatuses(): void {
  const entry = (id: string) => ({ id, name: `ARMOR_GRADE.Status.${id}`, img: iconPath(`statuses/${id}`) });
  CONFIG.statusEffects = [...STATUSES, ...MARKERS].map((id) => ({ ...entry(id), _id: iconId(id) }));
  CONFIG.specialStatusEffects.BLIND = "blinded";
}
