/** A squad is the unlinked tokens of one enemy that share an initiative. They are numbered, and take their turns as one. */
import { numbered } from "../../src/rules/squads.ts";
import { answered, unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { attempt } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { delay } from "../utils/system.ts";

type Token = TokenDocument.Implementation;
type Fighter = Combatant.Implementation;

/** The same for all tokens that could be one squad, and null for a token that acts alone. */
export function kindOf(token: Token | null): string | null {
  const base = token && !token.actorLink && token.baseActor;
  return base && base.type === "npc" && houseRules().squads ? `${base.id}-${token.disposition}` : null;
}

export function squadIdOf({ id, token, initiative }: Fighter): string {
  const kind = kindOf(token);
  return kind ? `${kind}-${initiative}` : (id ?? "");
}

/** Each squad, and each combatant that acts alone, in the order of turns. */
export function squadsIn({ turns }: Combat.Implementation): Map<string, Fighter[]> {
  const squads = new Map<string, Fighter[]>();
  for (const combatant of turns) {
    const id = squadIdOf(combatant);
    squads.set(id, [...(squads.get(id) ?? []), combatant]);
  }
  return squads;
}

/** All whose turn it is. */
export const actingIn = (combat: Combat.Implementation): Fighter[] =>
  (combat.started && combat.combatant && squadsIn(combat).get(squadIdOf(combat.combatant))) || [];

/** A hidden token gets its number as it is revealed, since a gap in the numbers would tell players that it is there. */
async function numberLike(token: Token): Promise<void> {
  const { parent: scene, baseActor } = token;
  if (!scene || !baseActor || !kindOf(token) || !game.scenes.has(scene.id ?? "")) return;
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
    if (!token || userId !== game.user.id || !game.user.isGM || waiting.has(key)) return;
    waiting.add(key);
    // Each token of a batch has a hook of its own.
    attempt(() =>
      inQueue("tokens", [token.parent], () => delay(0).then(() => (waiting.delete(key), numberLike(token)))),
    );
  }
  Hooks.on("createToken", (token, _options, userId) => numberSoon(token, userId));
  Hooks.on("createCombatant", ({ token }, _options, userId) => numberSoon(token, userId));
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (changed.hidden === false) numberSoon(token, userId);
    // A combatant takes its token's name when it is prepared.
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
