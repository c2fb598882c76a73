/** Each seat's next step. The words are in index.html, under the same ids. */
import { fixedId } from "../shared/default-world.ts";
import type { Loose } from "../shared/objects.ts";

type Test = (game: Loose) => unknown;

const cardsBy = (game: Loose): Loose[] =>
  game.messages.filter(({ type, isAuthor }: Loose) => type === "card" && isAuthor);

const hasFired =
  (title?: string): Test =>
  (game) =>
    cardsBy(game).some(
      ({ system: { request, added } }) =>
        request.source &&
        request.kind !== "onSelf" &&
        (request.targets?.length ?? 0) + added.length > 0 &&
        request.title === (title ?? request.title),
    );

/** The second Raider's token, which starts behind the sandbags. */
const COVERED = fixedId("token3");

const hasShotAtCover: Test = (game) =>
  cardsBy(game).some(({ system }) => JSON.stringify(system.request.targets ?? []).includes(COVERED));

const hasTarget: Test = (game) => game.user.targets.size > 0;

const creaturesIn = (game: Loose): Loose[] =>
  game.scenes.active?.tokens.contents.flatMap(({ actor }: Loose) => actor ?? []) ?? [];

const wearsHeavy: Test = (game) =>
  creaturesIn(game).some(({ name, system }) => name === "Raider" && system.suit.class === "heavy");

/** In order. A step is done for good once its test has passed, but one that `lapses` is asked for again until that later step is done. */
const STEPS: Record<string, { id: string; isDone: Test; lapses?: string }[]> = {
  player: [
    { id: "player-target", isDone: hasTarget, lapses: "player-lance" },
    { id: "player-shoot", isDone: hasFired("Pump Shotgun") },
    { id: "player-lance", isDone: hasFired("Frost Lance") },
    { id: "player-cover", isDone: hasShotAtCover },
    { id: "player-fire", isDone: hasFired("Fire Bomb") },
    { id: "player-seat", isDone: wearsHeavy },
  ],
  gm: [
    { id: "gm-target", isDone: hasTarget, lapses: "gm-shoot" },
    { id: "gm-shoot", isDone: hasFired() },
    {
      id: "gm-undo",
      isDone: (game) =>
        game.messages.some(({ system }: Loose) => system.results?.some(({ correctedBy }: Loose) => correctedBy)),
    },
    { id: "gm-armor", isDone: wearsHeavy },
    { id: "gm-combat", isDone: (game) => game.combat?.started },
  ],
};

/** Notes in `done` what this seat has now done, and gives the id of its hint. */
export function nextHint(seat: string, game: Loose, done: Set<string>): string {
  if (game.scenes.active?.id !== fixedId("scene")) return `${seat}-adventure`;
  const steps = STEPS[seat] ?? [];
  for (const { id, isDone, lapses } of steps) if (!lapses && isDone(game)) done.add(id);
  const next = steps.find(({ id, isDone, lapses }) => (lapses ? !done.has(lapses) && !isDone(game) : !done.has(id)));
  return next?.id ?? `${seat}-free`;
}
