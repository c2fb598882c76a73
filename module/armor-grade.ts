import { publishApi } from "./api.ts";
import { registerHazardButtons } from "./attack/hazard-dialog.ts";
import { registerFloatingText } from "./canvas/float.ts";
import { registerHud } from "./canvas/hud.ts";
import { registerCards } from "./chat/card.ts";
import { registerLinks } from "./chat/links.ts";
import { registerChatMenu } from "./chat/menu.ts";
import { watchCombatEnds } from "./combat/aftermath.ts";
import { watchTracker } from "./combat/tracker.ts";
import { configureVersion } from "./compat.ts";
import { registerModels } from "./data/models.ts";
import { registerRolls } from "./dice/damage-roll.ts";
import { registerDocuments } from "./documents/documents.ts";
import { checkFormat, isNewerWorld } from "./format.ts";
import { greet } from "./greeting.ts";
import { registerStatuses } from "./ledger/icons.ts";
import { startLedger } from "./ledger/watch.ts";
import { attempt } from "./notices.ts";
import { registerSettings } from "./settings.ts";
import { loadPartials } from "./system.ts";

Hooks.once("init", () => {
  configureVersion();
  registerSettings();
  registerModels();
  registerDocuments();
  registerRolls();
  registerStatuses();
  registerCards();
  registerLinks();
  registerChatMenu();
  registerHud();
  registerFloatingText();
  registerHazardButtons();
  publishApi();
  attempt(loadPartials);
});

Hooks.once("ready", () => {
  attempt(checkFormat);
  if (isNewerWorld()) return;
  attempt(startLedger);
  watchTracker();
  watchCombatEnds();
  attempt(greet);
});
