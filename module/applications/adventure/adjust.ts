/** Fits the fight on one of the adventure's scenes to the world's party. It is fetched when its button is first clicked. */
import type { Forecast, Verdict } from "../../../src/forecast/forecast.ts";
import { EncounterError } from "../../../src/forecast/limits.ts";
import { type Adjusted, adjustFight, type Written } from "../../../src/forecast/search/adjust.ts";
import type { Foe } from "../../../src/forecast/search/wishes.ts";
import { sameJson } from "../../../src/schema/hash.ts";
import { fighterMaker, isFighter, isOutOfFight } from "../forecast/fighters.ts";
import { fighterNameOf, type Member } from "../forecast/member.ts";
import { refusalOf } from "../forecast/run.ts";
import { knownFeatures } from "../../characters/rank-list.ts";
import { takesRank } from "../../data/ranks.ts";
import { requireUpToDate } from "../../sync/connection.ts";
import { inQueue } from "../../sync/queue.ts";
import { counted, listed, t } from "../../utils/i18n.ts";
import { inSlices } from "../../utils/live.ts";
import { allies, combatOn, nameOf, party } from "../../utils/lookup.ts";
import { notify, Refusal, requireGM, showProgress } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { Cast } from "./cast.ts";

type Creature = Actor.Implementation;
type Scene = Scene.Implementation;
type FighterOf = ReturnType<typeof fighterMaker>;

/** A search can just miss a narrow verdict, and is then made again with other dice. */
const MOST_SEARCHES = 3;

function requireUnfought(scene: Scene, cast: Cast): void {
  requireUpToDate();
  if (combatOn(scene)) throw new Refusal("Adjust.combat", { scene: scene.name });
  const fallen = cast.enemies.find(isOutOfFight);
  if (fallen) throw new Refusal("Adjust.fought", { name: nameOf(fallen), scene: scene.name });
}

/** The search starts from the written counts, so its answer does not depend on an earlier click. */
async function writtenOf(cast: Cast, fighterOf: FighterOf): Promise<Written<Member>[]> {
  const ranks = await knownFeatures("rank");
  // The search keeps the count of whatever it is told is a boss.
  async function foeOf(member: Member, boss: boolean): Promise<Foe<Member>> {
    return { name: fighterNameOf(member), fighter: await fighterOf(member), boss, handle: member };
  }
  const written: Written<Member>[] = [];
  for (const kind of cast.kinds) {
    const { actor } = kind;
    const ranked = await Promise.all((takesRank(actor) ? ranks : []).map((rank) => foeOf({ actor, rank }, false)));
    const plain = await foeOf({ actor, rank: null }, actor.system.boss);
    written.push({ candidate: { ...plain, ranked }, count: cast.writtenCountOf(kind) });
  }
  for (const actor of cast.others)
    written.push({ candidate: { ...(await foeOf({ actor }, true)), ranked: [] }, count: 1 });
  return written;
}

async function search(scene: Scene, cast: Cast, members: Creature[], want: Verdict): Promise<Adjusted<Member>> {
  const setProgress = showProgress(foundry.utils.escapeHTML(t("Adjust.working", { scene: scene.name })));
  try {
    const fighterOf = fighterMaker();
    const fighters = await Promise.all(members.map((actor) => fighterOf({ actor })));
    const terms = { party: fighters, want, cast: await writtenOf(cast, fighterOf), rules: houseRules() };
    let adjusted: Adjusted<Member> | undefined;
    let done = 0;
    function* steps() {
      for (let seed = 1; seed <= MOST_SEARCHES && !adjusted?.isMet; seed++) {
        const searching = adjustFight({ ...terms, seed });
        let step = searching.next();
        for (; !step.done; step = searching.next()) yield (done = Math.max(done, step.value.done));
        adjusted = step.value;
      }
    }
    // The bar closes at 1.
    const onPause = () => setProgress(Math.min(0.99, done));
    await inSlices(steps(), () => true, onPause);
    return adjusted!;
  } catch (error) {
    throw error instanceof EncounterError ? refusalOf(error) : error;
  } finally {
    setProgress(1);
  }
}

const namesIn = ({ enemies }: Cast) => counted(enemies.map((actor) => fighterNameOf({ actor })).sort());

const wordFor = (verdict: Verdict) => t(`Forecast.Verdict.${verdict}`);

const forecastLine = ({ verdict, win, rounds, someoneDown }: Forecast, members: Creature[]) =>
  t("Adjust.forecast", {
    party: listed(members.map(nameOf)),
    verdict: wordFor(verdict),
    win: Math.round(100 * win),
    rounds: Math.round(rounds),
    down: Math.round(100 * someoneDown),
  });

function changeLine({ name }: Scene, before: string[], after: string[]): string {
  const words = { scene: name, before: listed(before), after: listed(after) };
  if (sameJson(before, after)) return t("Adjust.same", words);
  return t(before.length > 0 ? "Adjust.changed" : "Adjust.filled", words);
}

export async function adjustScene(sceneId: string): Promise<void> {
  requireGM();
  const scene = game.scenes.get(sceneId);
  const fight = scene?.getFlag(SYSTEM_ID, "fight");
  if (!scene || !fight) throw new Refusal("Adjust.noScene");
  // Renaming a ranked token waits in the queue of the scene's tokens, so this must use another.
  await inQueue("fields", [scene], async () => {
    const cast = new Cast(scene, fight);
    requireUnfought(scene, cast);
    const members = [...party(), ...allies(scene)].filter((actor) => isFighter(actor) && !isOutOfFight(actor));
    if (members.every(({ system }) => system.down)) throw new Refusal("Adjust.noParty");
    const { rows, forecast, isMet } = await search(scene, cast, members, fight.verdict);
    // A combat may have begun during the search.
    requireUnfought(scene, cast);
    const before = namesIn(cast);
    for (const kind of cast.kinds) {
      // A linked token is its kind's actor too, but is one of the others, which are tried at no rank.
      const row = rows.find(({ foe: { handle } }) => handle.actor === kind.actor && handle.rank !== undefined);
      await cast.set(kind, row?.count ?? 0, row?.foe.handle.rank ?? null);
    }
    const lines = [changeLine(scene, before, namesIn(cast)), forecastLine(forecast, members)];
    if (!isMet) lines.push(t("Adjust.missed", { verdict: wordFor(fight.verdict) }));
    notify(isMet ? "info" : "warn", lines.join(" "), true);
  });
}
