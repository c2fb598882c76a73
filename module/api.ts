/** `armorGrade`, for macros and modules. docs/api.md describes it. */
import type { Hazard } from "../src/card/link.ts";
import { oddsOf } from "../src/odds/odds.ts";
import type { Status } from "../src/rules/statuses.ts";
import { AttackDialog } from "./applications/attack-dialog.ts";
import { type AttackOptions, gatherAttack } from "./attack/gather.ts";
import { dealDamage, giveHealing } from "./damage/hazard.ts";
import { actorOf, type Aimed, marksOf } from "./attack/targets.ts";
import { useItem } from "./attack/use.ts";
import { cardOf } from "./data/card.ts";
import type { Usable } from "./documents/item.ts";
import { submit } from "./ledger/desk.ts";
import { changeStacks } from "./ledger/requests.ts";
import { mayObserve } from "./utils/lookup.ts";
import { Refusal } from "./utils/notices.ts";
import { houseRules } from "./utils/settings.ts";

/** An actor, a token's document, or a token on the canvas. */
type Target = Aimed | { document: TokenDocument.Implementation };
type Targets = Target | Iterable<Target>;
type Options = Omit<AttackOptions, "targets"> & { targets?: Targets };

function aimedAt(target: Target): Aimed {
  const aimed: unknown =
    target instanceof Actor.implementation || target instanceof TokenDocument ? target : target?.document;
  if (aimed instanceof Actor.implementation || aimed instanceof TokenDocument) return aimed;
  throw new Refusal("notACreature");
}

const allAimedAt = (targets: Targets) =>
  (typeof targets === "object" && targets && Symbol.iterator in targets ? [...targets] : [targets]).map(aimedAt);

function creatureOf(target: Target): Actor.Implementation {
  const actor = actorOf(aimedAt(target));
  if (!actor) throw new Refusal("targetGone");
  return actor;
}

async function usable(item: Item.Implementation | string): Promise<Usable> {
  const found: unknown = typeof item === "string" ? await fromUuid(item) : item;
  if (found instanceof Item.implementation && found.is("weapon", "consumable")) return found;
  throw new Refusal("notUsable");
}

async function setUndone(message: ChatMessage.Implementation, targets: Targets | undefined, undone: boolean) {
  const card = cardOf(message);
  if (!card) throw new Refusal("cardGone");
  const named = [...card.marks.map(({ actor }) => actor), ...card.results.map(({ target }) => target)];
  const uuids = targets ? allAimedAt(targets).map((aimed) => creatureOf(aimed).uuid) : named;
  await Promise.all([...new Set(uuids)].map((target) => submit({ kind: "undo", card: card.id, target, undone })));
}

const api = {
  async attack(
    item: Item.Implementation | string,
    { targets, dialog, ...options }: Options & { dialog?: boolean } = {},
  ) {
    const weapon = await usable(item);
    if (!dialog || weapon.system.action !== "attack")
      return useItem(weapon, { ...options, targets: targets && allAimedAt(targets) });
    await new AttackDialog(weapon).render({ force: true });
    return null;
  },

  damage: async (targets: Targets, hazard: Hazard) => dealDamage(allAimedAt(targets), hazard),

  heal: async (targets: Targets, hits: string | number) => giveHealing(allAimedAt(targets), String(hits)),

  stacks: async (target: Target, status: Status, by: number) => changeStacks(creatureOf(target), status, by),

  undo: (card: ChatMessage.Implementation, targets?: Targets) => setUndone(card, targets, true),

  redo: (card: ChatMessage.Implementation, targets?: Targets) => setUndone(card, targets, false),

  async odds(item: Item.Implementation | string, target: Target, options: Omit<AttackOptions, "targets"> = {}) {
    const actor = creatureOf(target);
    if (!mayObserve(actor)) throw new Refusal("notObserved");
    const [mark] = marksOf([aimedAt(target)], options.cover);
    const against = { defense: actor.system.defense, cover: mark?.cover ?? "none", health: actor.system.health.value };
    return oddsOf(gatherAttack(await usable(item), options), against, houseRules());
  },
};

export type Api = typeof api;

export function publishApi(): void {
  Object.assign(globalThis, { armorGrade: api });
}
