/**
 * Squads in the tracker. A squad is the unlinked NPC tokens that have one base actor and one disposition. They are
 * numbered and share one turn, unless the house rule is off.
 */
import { placesSharing } from "../../src/rules/initiative.ts";
import { numbered } from "../../src/rules/squads.ts";
import { squadKeyFor } from "../canvas/squads.ts";
import { answered, unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { attempt } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { delay } from "../utils/system.ts";

type Token = TokenDocument.Implementation;

/** A combatant as the rules of initiative need it, with its document. */
export const inInitiative = (document: Combatant.Implementation) => ({
  document,
  id: document.id ?? "",
  name: document.name ?? "",
  squad: houseRules().squads ? squadKeyFor(document.token) : null,
  initiative: document.initiative,
  hidden: document.hidden,
});

export const orderOf = ({ turns }: Combat.Implementation) => turns.map(inInitiative);

/** The current combatant, and the members of its squad who share its turn. */
export function actingIn(combat: Combat.Implementation): Combatant.Implementation[] {
  if (!combat.started || !combat.combatant) return [];
  return placesSharing(orderOf(combat), combat.turns.indexOf(combat.combatant)).map((place) => combat.turns[place]!);
}

/** A hidden token gets its number as it is revealed, since a gap in the numbers would tell players that it is there. */
async function numberLike(token: Token): Promise<void> {
  const { parent: scene, baseActor } = token;
  if (!houseRules().squads || !squadKeyFor(token)) return;
  if (!scene || !baseActor || !game.scenes.has(scene.id ?? "")) return;
  // Numbers run across both sides, so that a token that changes sides shares its name with no other.
  const alike = scene.tokens.filter((other) => !other.hidden && !other.actorLink && other.baseActor === baseActor);
  const names = numbered(
    alike.map(({ name }) => name),
    baseActor.prototypeToken.name || baseActor.name,
  );
  const updates = alike.flatMap(({ id, name }, index) =>
    name === names[index] ? [] : [{ _id: id, name: names[index] }],
  );
  await unlessGone(
    () => updates.length > 0 && updates.every(({ _id }) => scene.tokens.has(_id ?? "")),
    () => answered(() => scene.updateEmbeddedDocuments("Token", updates), { resend: false }),
  );
}

export function watchSquads(): void {
  const waiting = new Set<string>();
  function numberSoon(token: Token | null, userId: string): void {
    const key = `${token?.parent?.id} ${token?.actorId}`;
    const isByThisGM = userId === game.user.id && game.user.isGM;
    if (!token || !isByThisGM || waiting.has(key)) return;
    waiting.add(key);
    attempt(() =>
      inQueue("tokens", [token.parent], async () => {
        // Foundry calls a hook for each token of a batch. Wait for them all, and number the batch with one write.
        await delay(0);
        waiting.delete(key);
        await numberLike(token);
      }),
    );
  }
  Hooks.on("createToken", (token, _options, userId) => numberSoon(token, userId));
  Hooks.on("createCombatant", ({ token }, _options, userId) => numberSoon(token, userId));
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (changed.hidden === false) numberSoon(token, userId);
    // A combatant copies its token's name only when its data is prepared, so a renamed token's combatant is reset.
    const renamed =
      "name" in changed
        ? game.combats.contents.flatMap(({ combatants }) => combatants.filter((each) => each.token === token))
        : [];
    for (const combatant of renamed) combatant.reset();
    if (renamed.length > 0) attempt(() => ui.combat?.render());
  });
  Hooks.on("renderCombatTracker", ({ viewed }, element) => {
    for (const { id } of viewed ? actingIn(viewed) : [])
      element.querySelector(`[data-combatant-id="${id}"]`)?.classList.add("active");
  });
}
