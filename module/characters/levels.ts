/**
 * Raises a character's level, and takes it back. Each level's gains are recorded, so that edits by hand survive both.
 */
import { TOP_LEVEL } from "../../src/rules/advancement.ts";
import { fieldsWith, type LevelRecord, nextRecord, NO_GAINS } from "../../src/rules/levels.ts";
import { lastPlace } from "../data/items/copies.ts";
import { discardAll, requireEditable, saved } from "../inventory/handling.ts";
import { answered, requireUpToDate } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { mayBuild } from "./built.ts";
import { waitForTurn } from "./claims.ts";
import { gainedAt, unfinishedGain, writeGain } from "./gains.ts";
import type { Feature, Library } from "./library.ts";
import { type Chosen, offersAt, requirePicks } from "./offers.ts";
import { hasSecondAttack, levelOf, recordAt } from "./records.ts";

type Character = Actor.Implementation;

/** The level that gives a second attack. */
const ATTACK_LEVEL = 5;

const givenLevel = (actor: Character) => Number(actor.getFlag(SYSTEM_ID, "earnedLevel")) || 0;

/** The level that a GM has given. It is above the character's own while a choice is open. */
const earnedLevel = (actor: Character) => Math.max(levelOf(actor), givenLevel(actor));

export const levelsOwed = (actor: Character) => earnedLevel(actor) - levelOf(actor);

/** A character's items, but for those that a level gave. An earlier try at a level may have left some. */
export function itemsApartFrom(actor: Character, level: number) {
  const given = gainedAt(actor, level);
  return actor.items.filter((item) => !given.includes(item));
}

/** A character as a level finds it. */
export const learnerAt = (actor: Character, level: number, library: Library) => ({
  fields: actor._source.system,
  ...library.knownTo(actor, itemsApartFrom(actor, level)),
});

/** What the player must choose from for the next level. */
export const choicesFor = (actor: Character, library: Library, chosen?: Chosen) =>
  offersAt(levelOf(actor) + 1, learnerAt(actor, levelOf(actor) + 1, library), library, chosen);

/** What the next level would give with these choices. */
export const nextGains = (actor: Character, picks?: Parameters<typeof nextRecord>[1]) =>
  nextRecord(actor._source.system, picks, hasSecondAttack(actor, itemsApartFrom(actor, levelOf(actor) + 1)));

/** The data of the items that a level's talent brings, and its armor proficiencies. */
export function broughtBy(talent: Feature | undefined, actor: Character, level: number, library: Library) {
  const granted = library.grantsOf(talent ? [talent] : [], learnerAt(actor, level, library));
  const items = granted.items.map((item, index) =>
    library.copyOf(item, level, { _id: foundry.utils.randomID(), sort: lastPlace(actor) + index }),
  );
  return { items, armor: granted.armorProficiencies };
}

function requireLevel(actor: Character, level: number): void {
  requireEditable(actor, "notYours", actor.name);
  if (levelOf(actor) !== level) throw new Refusal("levelChanged", { name: actor.name, level: levelOf(actor) });
  if (unfinishedGain(actor)) throw new Refusal("levelledMeanwhile", { name: actor.name });
}

/** `level` is the one that the user meant to reach, so that a second click does not add another. */
export const levelUp = (actor: Character, level: number, library: Library, chosen: Chosen = {}) =>
  inQueue("items", [actor], async () => {
    requireLevel(actor, level - 1);
    if (level > TOP_LEVEL) throw new Refusal("topLevel", { name: actor.name, level: TOP_LEVEL });
    const { talent, ability, skill } = requirePicks(choicesFor(actor, library), chosen);
    const { items, armor } = broughtBy(talent, actor, level, library);
    const record = nextGains(actor, { ability, skill, armor });
    const changes = {
      level,
      system: fieldsWith(actor._source.system, record, 1),
      flags: { levels: { [level]: record } },
    };
    if (!(await writeGain(actor, items, changes))) throw new Refusal("levelledMeanwhile", { name: actor.name });
  });

/** If a player takes back a level that a GM gave, they may take it again. If a GM does, it is no longer theirs. */
export const takeBackLevel = (actor: Character, level: number) =>
  inQueue("items", [actor], async () => {
    requireLevel(actor, level);
    requireUpToDate();
    if (!recordAt(actor, level)) throw new Refusal("levelByHand", { level });
    await waitForTurn(actor, foundry.utils.randomID());
    requireLevel(actor, level);
    const items = gainedAt(actor, level);
    // If this level's talent stood for the second attack, the level that gives that attack now does.
    const losesAttack =
      level > ATTACK_LEVEL && hasSecondAttack(actor) && !hasSecondAttack(actor, itemsApartFrom(actor, level));
    const levels: Record<number, Partial<LevelRecord> | null> = { [level]: null };
    if (losesAttack) levels[ATTACK_LEVEL] = { attacks: 1, complete: true };
    const flags = { [SYSTEM_ID]: { levels, earnedLevel: game.user.isGM ? 0 : givenLevel(actor) } };
    const record = recordAt(actor, level) ?? NO_GAINS;
    const system = { ...fieldsWith(actor._source.system, record, -1), ...(losesAttack && { attacks: 2 }) };
    await saved(update(actor, { system, flags }));
    await discardAll(actor, items);
  });

/** Whether a level that is given now is the character's next, and asks nothing. */
function takesAtOnce(actor: Character, library: Library): boolean {
  if (levelsOwed(actor) > 0 || levelOf(actor) >= TOP_LEVEL || unfinishedGain(actor) || mayBuild(actor)) return false;
  const { talents, abilities, skills } = choicesFor(actor, library);
  return talents.length + abilities.length + skills.length === 0;
}

/** The update that gives a character one more level. Null at the highest. */
function levelGift(actor: Character, library: Library): Actor.UpdateData | null {
  const level = Math.max(earnedLevel(actor), unfinishedGain(actor)?.level ?? 0) + 1;
  if (level > TOP_LEVEL) return null;
  if (!takesAtOnce(actor, library)) return { _id: actor.id, flags: { [SYSTEM_ID]: { earnedLevel: level } } };
  const record = nextGains(actor);
  return {
    _id: actor.id,
    system: fieldsWith(actor._source.system, record, 1),
    flags: { [SYSTEM_ID]: { levels: { [level]: record } } },
  };
}

/**
 * Gives each of these world actors a level, all in one write. A level that needs no choice is taken at once. Any other
 * waits for the character's player, and so does any level of a character that is not built yet.
 */
export const giveLevels = (actors: readonly Character[], library: Library) =>
  inQueue("items", actors, async () => {
    requireUpToDate();
    // The answer to a claim comes behind any change of level that this tab had yet to hear of.
    const rising = actors.filter((actor) => takesAtOnce(actor, library));
    await allOf(rising.map((actor) => waitForTurn(actor, foundry.utils.randomID())));
    const updates = actors.flatMap((actor) => levelGift(actor, library) ?? []);
    if (updates.length === 0) return;
    const written = await answered(() => Actor.implementation.updateDocuments(updates), { resend: false });
    if (written.length < updates.length) throw new Refusal("vetoed");
  });

/** Takes back one level that a GM has given, and that the character has not taken yet. */
export const withdrawLevel = (actor: Character) =>
  inQueue("items", [actor], async () => {
    requireUpToDate();
    if (levelsOwed(actor) === 0) throw new Refusal("levelChanged", { name: actor.name, level: levelOf(actor) });
    await saved(update(actor, { flags: { [SYSTEM_ID]: { earnedLevel: earnedLevel(actor) - 1 } } }));
  });
