/** `armorGrade`, for macros and modules. docs/api.md describes it. */
import * as v from "valibot";
import type { Hazard } from "../src/cards/link.ts";
import type { Change } from "../src/ledger/change.ts";
import { oddsOf } from "../src/odds/odds.ts";
import type { Rest } from "../src/rules/health.ts";
import { LIMITS } from "../src/rules/limits.ts";
import { type Status, STATUSES } from "../src/rules/statuses.ts";
import { type NamedCheck, text, Whole } from "../src/schema/values.ts";
import { AttackDialog } from "./applications/attack-dialog.ts";
import { forecast } from "./applications/forecast/forecast.ts";
import { estimateOf } from "./applications/odds/estimate.ts";
import { exposureTo } from "./attack/caught.ts";
import { oddsTargetOf } from "./attack/check.ts";
import { type AttackOptions, checkOptions, gatherAttack, type GivenOptions } from "./attack/gather.ts";
import { actorOf, type Given, targetOf, type Targets, targetsOf } from "./attack/targets.ts";
import { useInTurn } from "./combat/use.ts";
import { asWielded, selectedWith } from "./attack/wielders.ts";
import { askForCheck } from "./cards/checks.ts";
import { setUndone } from "./cards/corrections.ts";
import { dealDamage, giveHealing } from "./cards/hazard.ts";
import { creaturesOn, placersOn } from "./cards/results.ts";
import { cardOf } from "./data/card.ts";
import type { Usable } from "./data/items/weapon.ts";
import { changeStacks } from "./ledger/edits.ts";
import { findActor, findDocument, mayObserve } from "./utils/lookup.ts";
import { checked, Refusal } from "./utils/notices.ts";
import { houseRules } from "./utils/settings.ts";

/** The hooks that macros and modules may use. Returning false from a `pre` hook cancels. */
declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "armorGrade.preAttack": (item: Usable, options: AttackOptions) => boolean | void;
      "armorGrade.attack": (item: Usable, card: ChatMessage.Implementation) => void;
      "armorGrade.preHit": (
        target: Actor.Implementation,
        change: Change,
        card: ChatMessage.Implementation,
      ) => boolean | void;
      "armorGrade.turnStart": (actor: Actor.Implementation) => void;
      "armorGrade.turnEnd": (actor: Actor.Implementation) => void;
      "armorGrade.rest": (actor: Actor.Implementation, length: Rest) => void;
      "armorGrade.down": (actor: Actor.Implementation) => void;
      "armorGrade.hit": (target: Actor.Implementation, change: Change, card: ChatMessage.Implementation) => void;
    }
  }
}

type Options = GivenOptions & { dialog?: boolean; selected?: boolean };

function creatureOf(given: Given): Actor.Implementation {
  const actor = actorOf(targetOf(given));
  if (!actor) throw new Refusal("targetGone");
  return actor;
}

/** With `selected`, a selected token of the same base actor may use the item, even if the UUID's token is deleted. */
async function usable(item: Item.Implementation | string, selected = false): Promise<Usable> {
  const ofKind = (uuid: string) => findDocument(uuid) ?? findDocument(uuid.replace(/^Scene\.\w+\.Token\.\w+\./, ""));
  const found: unknown = typeof item === "string" ? (selected ? ofKind(item) : await fromUuid(item)) : item;
  if (found instanceof Item.implementation && found.is("weapon", "consumable"))
    return asWielded(found, { anyOfKind: selected });
  throw new Refusal("notUsable");
}

async function undo(message: ChatMessage.Implementation, given: Targets | undefined, undone: boolean): Promise<void> {
  const card = cardOf(game.messages.get(message?.id ?? ""));
  if (!card) throw new Refusal("cardGone");
  const named = [...creaturesOn(card), ...placersOn(card)];
  const actors = given ? targetsOf(given).map(creatureOf) : named.flatMap((uuid) => findActor(uuid) ?? []);
  if (actors.length > 0) await setUndone(card, [...new Set(actors)], undone);
  else if (!given && named.length > 0) throw new Refusal("targetGone");
}

const api = {
  async attack(item: Item.Implementation | string, given: Options = {}) {
    checkOptions(given);
    const { dialog, selected, ...options } = given;
    const weapon = await usable(item, selected);
    const attackers = options.attackers ?? (selected ? selectedWith(weapon) : undefined);
    if (!dialog || weapon.system.action !== "attack") return useInTurn(weapon, { ...options, attackers });
    await new AttackDialog(weapon).render({ force: true });
    return null;
  },

  damage: async (targets: Targets, hazard: Hazard) => dealDamage(targetsOf(targets), hazard),

  async heal(targets: Targets, hits: string | number) {
    checked(v.object({ hits: v.union([text(LIMITS.formula), v.number()]) }), { hits });
    return giveHealing(targetsOf(targets), String(hits));
  },

  check: async (targets: Targets, check: NamedCheck) => askForCheck(targetsOf(targets), check),

  async stacks(target: Given, status: Status, by: number): Promise<void> {
    checked(v.object({ status: v.picklist(STATUSES), by: Whole }), { status, by });
    await changeStacks(creatureOf(target), status, by);
  },

  forecast,

  undo: (card: ChatMessage.Implementation, targets?: Targets) => undo(card, targets, true),

  redo: (card: ChatMessage.Implementation, targets?: Targets) => undo(card, targets, false),

  async odds(item: Item.Implementation | string, target: Given, options: Omit<AttackOptions, "targets"> = {}) {
    checkOptions(options);
    const actor = creatureOf(target);
    const weapon = await usable(item);
    const exposed = exposureTo(weapon, targetOf(target), options.cover);
    const estimate = exposed && estimateOf(exposed);
    if (!estimate && !mayObserve(actor)) throw new Refusal("notObserved");
    const odds = oddsOf(gatherAttack(weapon, options), estimate ?? oddsTargetOf(actor, exposed), houseRules());
    return estimate ? { ...odds, down: null, estimate: true } : { ...odds, estimate: false };
  },
};

export type Api = typeof api;

export function publishApi(): void {
  Object.assign(globalThis, { armorGrade: api });
}
