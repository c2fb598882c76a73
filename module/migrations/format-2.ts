/** Format 2: ledgers are maps of entries, a suit holds its mods as plain data, and cards have their present fields. */
import { storedResult } from "../../src/cards/results.ts";
import { ledgerKey } from "../../src/ledger/entries.ts";
import { readFormat1Card, upgradeResult } from "../../src/migrations/format-1-cards.ts";
import { appliedEffectsIn, OLD_LEDGER_KEYS, upgradeLedger } from "../../src/migrations/format-1-ledger.ts";
import { upgradeMods } from "../../src/migrations/format-1-mods.ts";
import { FORMAT_1_RULES } from "../../src/migrations/format-1-rules.ts";
import { settleHealth } from "../../src/rules/health.ts";
import { deleting } from "../compat.ts";
import { unlessGone } from "../sync/connection.ts";
import { hasOldLedger, oldMods } from "../sync/format.ts";
import { isFromPlayer } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import type { Migration } from "./runner.ts";

const OPERATION = { diff: false, render: false, armorGrade: { migration: true } };

const format1CardOf = (message: ChatMessage.Implementation | undefined) =>
  message?.is("card") ? readFormat1Card(message.system.request, (source) => isFromPlayer(message, source)) : null;

function cardUpdate(message: ChatMessage.Implementation): object | null {
  const card = format1CardOf(message);
  if (!card || !message.is("card")) return null;
  const { rolls, action, effects } = card.stored;
  const request = { rolls, action, effects, ...deleting(["blows", "gifts"]) };
  const results = message.system.results.map((result) => {
    const upgraded = upgradeResult(result, card);
    return upgraded ? storedResult(upgraded) : result;
  });
  return { _id: message.id, system: { request, results, pending: message.system.pending } };
}

/** Turns a suit's mod effects into plain data, then deletes the effects. A mod stored both ways counts once, by id. */
async function migrateItem(item: Item.Implementation): Promise<void> {
  const { mods } = upgradeMods(oldMods(item).map((effect) => effect.toObject()));
  const ids = Object.keys(mods);
  if (ids.length === 0) return;
  await update(item, { system: { mods } }, OPERATION);
  const { system } = item.toObject();
  if (!ids.every((id) => foundry.utils.hasProperty(system, `mods.${id}`))) throw new Refusal("vetoed");
  // Another GM's tab may be migrating too.
  await unlessGone(
    () => oldMods(item).length > 0,
    () => item.deleteEmbeddedDocuments("ActiveEffect", ids, { ...OPERATION, render: true }),
  );
}

/** Format 1 noted on the combat which turns had started and ended. */
function turnsOf(actor: Actor.Implementation): string[] {
  return game.combats.contents.flatMap((combat) => {
    const turns: unknown = foundry.utils.getProperty(combat, `flags.${SYSTEM_ID}.turns`);
    const own = Object.entries(turns ?? {}).filter(
      ([key]) => combat.combatants.get(key.split("-")[1] ?? "")?.actor === actor,
    );
    return own
      .slice(-50)
      .flatMap(([key, { ended }]) => [
        `${combat.id}-${key}-turnStart`,
        ...(ended ? [`${combat.id}-${key}-turnEnd`] : []),
      ]);
  });
}

async function writeLedger(actor: Actor.Implementation): Promise<void> {
  const { health, stacks, ledger } = actor._source.system;
  const entries = upgradeLedger({
    uuid: actor.uuid,
    ledger,
    vitals: { health: settleHealth({ ...health, max: actor.system.health.max }), stacks },
    effects: appliedEffectsIn(actor.effects.map((effect) => effect.toObject())),
    turns: turnsOf(actor),
    findCard: (id) => format1CardOf(game.messages.get(id)),
  });
  await update(
    actor,
    { system: { ledger: { [ledgerKey(actor.uuid)]: entries, ...deleting(OLD_LEDGER_KEYS) } } },
    OPERATION,
  );
}

/** Whether an effect on maximum health has moved the current value, which it did not do in format 1. */
const showsOtherHealth = ({ system: { health }, _source: { system }, uuid }: Actor.Implementation) =>
  !(ledgerKey(uuid) in system.ledger) && health.value !== Math.min(system.health.value, health.max);

const isInMidCombat = (actor: Actor.Implementation) =>
  !(ledgerKey(actor.uuid) in actor._source.system.ledger) && turnsOf(actor).length > 0;

export const FORMAT_2: Migration = {
  format: 2,
  rulesAsBefore: FORMAT_1_RULES,
  async migrateActor(actor, { wholeWorld }) {
    for (const item of actor.items.contents) await migrateItem(item);
    if (hasOldLedger(actor) || (wholeWorld && (showsOtherHealth(actor) || isInMidCombat(actor))))
      await writeLedger(actor);
  },
  migrateItem,
  cardUpdate,
};
