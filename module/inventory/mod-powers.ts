/**
 * Gives the wearer of a suit the powers that its mods grant. Such a power is never taken away, so changing suits brings
 * back no uses: it is only dormant while its mod does not work.
 */
import { modPowerId } from "../../src/schema/fitted-mod.ts";
import { newItemData, sourceOf } from "../data/items/copies.ts";
import { answered, isStale, unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { schedule } from "../sync/tasks.ts";
import { isCreature, isStored, nameOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

type Creature = Actor.Implementation;

/** The UUIDs of the powers that the worn suit grants, and that the creature has no copy of. */
const lackedBy = ({ system, items }: Creature) =>
  [...new Set(system.armor?.system.powers)].filter((uuid) => !items.has(modPowerId(uuid)));

async function givePower(actor: Creature, uuid: string): Promise<void> {
  const power: unknown = await fromUuid(uuid).catch(() => null);
  if (!(power instanceof Item.implementation && power.is("weapon")))
    throw new Refusal("modPowerGone", { name: nameOf(actor) });
  const data = newItemData(sourceOf(power), actor, { id: modPowerId(uuid) });
  const flags = { ...data.flags, [SYSTEM_ID]: { fromMod: uuid } };
  // If another tab has made the power meanwhile, our write fails. That is harmless.
  await unlessGone(
    () => isStored(actor) && lackedBy(actor).includes(uuid),
    () =>
      answered(() => actor.createEmbeddedDocuments("Item", [{ ...data, flags }], { keepId: true }), { resend: false }),
  );
}

function schedulePowers(actor: Creature | null | undefined, first: "self" | "other"): void {
  if (!actor?.isOwner || actor.pack || !isCreature(actor)) return;
  schedule(`mod-powers-${actor.uuid}`, {
    isNeeded: () => !isStale() && isStored(actor) && lackedBy(actor).length > 0,
    run: () =>
      inQueue("items", [actor], async () => {
        for (const uuid of lackedBy(actor)) await givePower(actor, uuid);
      }),
    first,
    repeats: true,
  });
}

/** The tab that put the suit on, or fitted the mod, goes first. */
export function watchModPowers(): void {
  const after = (actor: Creature | null | undefined, userId: string) =>
    schedulePowers(actor, userId === game.user.id ? "self" : "other");
  const wearerOf = (item: Item.Implementation) => (item.is("armor") ? item.actor : null);
  Hooks.on("createActor", (actor, _options, userId) => after(actor, userId));
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if ("items" in changed || foundry.utils.hasProperty(changed, "system.worn")) after(actor, userId);
  });
  Hooks.on("createItem", (item, _options, userId) => after(wearerOf(item), userId));
  Hooks.on("updateItem", (item, _changed, _options, userId) => after(wearerOf(item), userId));
  for (const actor of game.actors) schedulePowers(actor, "other");
}
