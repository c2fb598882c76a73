import { registerBadges } from "./animation/badges.ts";
import { watchHits } from "./animation/hits.ts";
import { registerSounds } from "./animation/sound.ts";
import { publishApi } from "./api.ts";
import { registerActionBar, showActionBar } from "./applications/bar/action-bar.ts";
import { showDefensePrompts } from "./applications/bar/defense-prompt.ts";
import { watchLevels } from "./applications/campaign/level-up.ts";
import { offerLoot } from "./applications/campaign/loot.ts";
import { registerParty } from "./applications/campaign/party.ts";
import { registerChance } from "./applications/chance/chance.ts";
import { registerChatMenu } from "./applications/chat-menu.ts";
import { registerCheckButton } from "./applications/check-dialog.ts";
import { registerForecast } from "./applications/forecast/forecast.ts";
import { greet } from "./applications/greeting.ts";
import { registerHazardButtons } from "./applications/hazard-dialog.ts";
import { registerGear } from "./applications/importer/register.ts";
import { registerLab } from "./applications/lab/lab.ts";
import { registerMenus } from "./applications/settings/menus.ts";
import { resumeSelfCheck } from "./applications/settings/self-check.ts";
import { registerSheets } from "./applications/sheets/sheets.ts";
import { registerSuits } from "./applications/suits/suits.ts";
import { registerHud } from "./applications/token-hud.ts";
import { watchCosts } from "./attack/pay.ts";
import { registerRolls } from "./attack/roll.ts";
import { registerRuler } from "./canvas/ruler.ts";
import { registerCards } from "./cards/draw/draw.ts";
import { reviewCards, watchCards, watchTransfers } from "./cards/incoming.ts";
import { registerAdjustLink } from "./applications/adventure/link.ts";
import { registerLinks } from "./cards/links.ts";
import { reviewTriggers, watchTriggers } from "./cards/triggers/watch.ts";
import { reviewCreatures, watchCreatures } from "./cards/upkeep.ts";
import { watchRankList } from "./characters/rank-list.ts";
import { watchRanks } from "./characters/ranks.ts";
import { watchCombatEnds } from "./combat/aftermath.ts";
import { watchAllies } from "./combat/allies.ts";
import { registerLifeMarks } from "./combat/life-marks.ts";
import { watchSquads } from "./combat/squads.ts";
import { reviewTurns, watchTracker } from "./combat/tracker.ts";
import { configureVersion } from "./compat.ts";
import { registerModels } from "./data/models.ts";
import { registerDocuments } from "./documents/documents.ts";
import { awaitItemPiles } from "./integrations/item-piles.ts";
import { awaitQuench } from "./integrations/quench.ts";
import { watchArrivals } from "./inventory/arrivals.ts";
import { watchModPowers } from "./inventory/mod-powers.ts";
import { registerDrops } from "./applications/drops.ts";
import { announceChanges } from "./ledger/hooks.ts";
import { registerStatuses } from "./ledger/icons.ts";
import { checkFormat } from "./migrations/runner.ts";
import { watchConnection } from "./sync/connection.ts";
import { isNewerWorld } from "./sync/format.ts";
import { watchLead } from "./sync/tasks.ts";
import { registerFont } from "./utils/font.ts";
import { reportFailure } from "./utils/notices.ts";
import { registerSettings } from "./utils/settings.ts";
import { loadPartials } from "./utils/system.ts";

/** Runs each part in turn. One that fails is reported by name, and the others go on. */
function start(parts: Record<string, () => unknown>): void {
  for (const [name, part] of Object.entries(parts)) {
    void (async () => part())().catch((error: unknown) => reportFailure(name, error));
  }
}

Hooks.once("init", () => {
  start({
    configureVersion,
    registerSettings,
    registerFont,
    registerModels,
    registerDocuments,
    registerRolls,
    registerStatuses,
    watchConnection,
    registerCards,
    registerLinks,
    registerAdjustLink,
    registerChatMenu,
    registerHud,
    registerLifeMarks,
    registerChance,
    registerActionBar,
    registerCheckButton,
    registerBadges,
    registerRuler,
    registerSounds,
    registerHazardButtons,
    registerLab,
    registerForecast,
    registerParty,
    registerGear,
    registerSheets,
    registerSuits,
    registerDrops,
    registerMenus,
    publishApi,
    awaitQuench,
    awaitItemPiles,
    loadPartials,
  });
});

Hooks.once("ready", () => {
  const migrated = checkFormat();
  start({ checkFormat: () => migrated });
  if (isNewerWorld()) return;
  start({ watchTransfers, watchCreatures, watchCosts, watchTracker, watchSquads, watchCombatEnds, announceChanges });
  start({ watchAllies, watchModPowers });
  if (game.user.isGM) start({ watchLead, watchCards, offerLoot });
  start({ watchArrivals, watchLevels, showActionBar, showDefensePrompts, watchHits, watchTriggers });
  start({ watchRanks, watchRankList });
  const afterMigration = () =>
    start({ reviewCreatures, reviewTurns, reviewCards, reviewTriggers, resumeSelfCheck, greet });
  if (game.user.isGM) void Promise.allSettled([migrated]).then(afterMigration);
});
