/**
 * Offers Dodge or Parry to a creature's owner as soon as a hit can be answered. It blocks nothing, and takes no focus.
 */
import { attackTotalOf } from "../../../src/ledger/defense.ts";
import { chanceToBeat } from "../../../src/odds/odds.ts";
import { usesLeftNow } from "../../attack/supplies.ts";
import { defend, defensesAgainst, defenseTest } from "../../cards/defense.ts";
import { findCard } from "../../data/card.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { t } from "../../utils/i18n.ts";
import { watchWorld } from "../../utils/live.ts";
import { findActor, isCreature, isFighting, nameOf, requireActor } from "../../utils/lookup.ts";
import { attempt } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { percent } from "../odds/numbers.ts";
import { Docked } from "./docked.ts";

/** Further hits are only counted, until one of those shown is answered. */
const MOST_SHOWN = 2;

/** The UUIDs of the creatures that may have a hit to answer. */
const struck = new Set<string>();
/** The hits that this user has chosen not to answer. */
const taken = new Set<string>();

/** Whether this user is prompted for a creature. A GM is prompted only if no player who owns it is online. */
const answersFor = (actor: Actor.Implementation) =>
  actor.isOwner &&
  (!game.user.isGM || !game.users.some((user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER")));

function hitsOn(actor: Actor.Implementation) {
  return [...ledgerOf(actor).results.values()].slice(-30).flatMap((result) => {
    const card = findCard(result.card?.id ?? "");
    const features =
      card?.message.isContentVisible && !taken.has(`${actor.uuid} ${result.id}`)
        ? defensesAgainst(actor, result.id)
        : [];
    if (!card || features.length === 0) return [];
    const total = attackTotalOf(result) ?? 0;
    const by = result.hit?.roll.by;
    const attacker = (by ?? card.source)?.hidden ? t("Card.unseen") : (by?.name ?? card.message.alias);
    const damage = result.change.damage ?? 0;
    return {
      target: actor.uuid,
      id: result.id,
      damage,
      text: t("Prompt.hit", { attacker, name: nameOf(actor), damage, total }),
      defenses: features.map((feature) => {
        const chance = percent(chanceToBeat(defenseTest(actor, feature, result), total));
        const left = usesLeftNow(feature);
        return {
          id: feature.id,
          label: t(left !== null && left > 1 ? "Prompt.defenseLeft" : "Prompt.defense", {
            name: feature.name,
            chance,
            left: left ?? 0,
          }),
        };
      }),
    };
  });
}

/** The hits that can still be answered. The most damaging come first, since a defense has few uses. */
function openHits() {
  return [...struck]
    .flatMap((uuid) => {
      const actor = findActor(uuid);
      const hits = actor && answersFor(actor) ? hitsOn(actor) : [];
      if (hits.length === 0) struck.delete(uuid);
      return hits;
    })
    .sort((one, other) => other.damage - one.damage);
}

class DefensePrompt extends Docked {
  static override DEFAULT_OPTIONS = {
    id: "ag-defense-prompt",
    actions: {
      defend(_event: Event, { dataset: { target = "", key = "", result } }: HTMLElement) {
        attempt(() => defend(requireActor(target), key, result));
      },
      take(this: DefensePrompt) {
        for (const { target, id } of openHits()) taken.add(`${target} ${id}`);
        attempt(() => this.refresh());
      },
    },
  };

  static override PARTS = { prompt: { template: templatePath("bar/prompt") } };

  protected view(): object | null {
    const hits = openHits();
    return hits.length === 0
      ? null
      : { hits: hits.slice(0, MOST_SHOWN), several: hits.length > 1, more: Math.max(0, hits.length - MOST_SHOWN) };
  }
}

const isActiveDefense = (item: Item.Implementation) => item.is("feature") && item.system.defense.ability !== "";

/** After a reload only a fight's hits are offered again. Outside combat a hit could be days old. */
export function showDefensePrompts(): Promise<void> {
  const prompt = new DefensePrompt();
  const note = (actor: Actor.Implementation | null) => {
    if (actor && isCreature(actor) && actor.items.some(isActiveDefense)) struck.add(actor.uuid);
  };
  Hooks.on("updateActor", (actor, changed) => foundry.utils.hasProperty(changed, "system.ledger") && note(actor));
  for (const { actor } of game.combats.contents.flatMap(({ turns }) => turns))
    if (actor && isFighting(actor)) note(actor);
  watchWorld(() => prompt.refresh(), ["updateCombat", "deleteCombat", "deleteChatMessage"]);
  return prompt.refresh();
}
