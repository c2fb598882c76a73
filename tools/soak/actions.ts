/** All that people and their laptops do at the soak's table. None waits for an answer. */
import { Tab } from "../../practice/headless/tab.ts";
import { fixedId } from "../../practice/shared/default-world.ts";
import type { Loose } from "../../practice/shared/objects.ts";
import { Creature } from "../stage.ts";
import type { Standing } from "./history.ts";
import { type View, WEAPONS } from "./model.ts";
import { giveToFriend, handOver, loot, split } from "./gear.ts";
import { Party, SEATS, WALL_X, WARDROBE } from "./party.ts";
import { type Intent, viewOf } from "./referee.ts";

type Action = (party: Party, tab: Tab) => unknown;

const STATUSES = ["burning", "chilled", "distracted", "corroding", "stunned"];

const present = (party: Party, tab: Tab): Loose[] => party.creatures.flatMap((creature) => creature.actor(tab) ?? []);

/** Half of all attacks fall on two creatures, so that they cross there and those ledgers are folded. */
const victim = (party: Party, tab: Tab) =>
  party.pick(present(party, tab).slice(0, party.random() < 0.5 ? 2 : undefined));

const owned = (party: Party, tab: Tab) => party.pick(present(party, tab).filter((actor) => actor.isOwner));

/** An edit of a creature that this user owns. `plan` says what it should do, from what their tab shows. */
const edit =
  (
    plan: (
      party: Party,
      view: View,
      actor: Loose,
      tab: Tab,
    ) => Pick<Intent, "outcome" | "max"> & { run: () => Promise<unknown> },
  ): Action =>
  (party, tab) => {
    const actor = owned(party, tab);
    if (!actor || party.isWaiting(tab, actor)) return undefined;
    const view = viewOf(actor);
    const { run, outcome = {}, max = view.max } = plan(party, view, actor, tab);
    const isNothing = max === view.max && !outcome.boxes && !Object.values(outcome.stacks ?? {}).some(Boolean);
    return isNothing
      ? run()
      : party.ask({ tab, target: actor.uuid, outcome: { ...outcome, byGM: tab.game.user.isGM }, max }, run);
  };

/** Clicks a card's button. It is disabled until the click is over, and a refusal is shown just after that. */
function click(tab: Tab, button: HTMLElement): Promise<void> {
  return new Promise((resolve, reject) => {
    async function onEnd(): Promise<void> {
      const shown = tab.notices.length;
      for (let turn = 0; turn < 10; turn++) await Promise.resolve();
      const notice = tab.notices[shown];
      if (notice) reject(new Error(notice.text));
      else resolve();
    }
    Object.defineProperty(button, "disabled", {
      get: () => false,
      set(busy) {
        if (!busy) void onEnd();
      },
    });
    button.click();
  });
}

export async function press(tab: Tab, card: Loose, action: string): Promise<void> {
  const button = (await card.renderHTML()).querySelector(`[data-card-action=${action}]`);
  if (button) await click(tab, button);
}

const recentCard = (party: Party, tab: Tab): Loose =>
  party.pick(tab.game.messages.filter(({ type }: Loose) => type === "card").slice(-party.pick([3, 5, 20, 200])!));

const CORRECTIONS: Record<string, (pressed: boolean) => Standing> = {
  undo: () => ({ undone: true }),
  redo: () => ({ undone: false }),
  half: (pressed) => ({ scale: pressed ? 1 : 0.5 }),
  double: (pressed) => ({ scale: pressed ? 1 : 2 }),
  hit: (pressed) => ({ verdict: pressed ? null : "hit" }),
  miss: (pressed) => ({ verdict: pressed ? null : "miss" }),
};

/** Presses one of these buttons on a row of a recent card. */
const correct =
  (...actions: string[]): Action =>
  async (party, tab) => {
    const element: HTMLElement | undefined = await recentCard(party, tab)?.renderHTML();
    const selector = actions.map((action) => `[data-card-action=${action}]`).join();
    const button = party.pick([...(element?.querySelectorAll<HTMLElement>(selector) ?? [])]);
    const { target = "", result: id = "" } = button?.closest<HTMLElement>(".ag-row")?.dataset ?? {};
    const actor = button && tab.globals.fromUuidSync(target);
    if (!actor || party.isWaiting(tab, actor)) return;
    const set = CORRECTIONS[button.dataset.cardAction!]!(button.dataset.pressed === "true");
    await party.ask({ tab, target, correction: { id, set } }, () => click(tab, button));
  };

const combatIn = (party: Party, tab: Tab): Loose => tab.game.combats.get(party.combatId);

/** At an empty square or a corner near the characters. They never move, so the soak can tell which of them it must catch. */
async function throwGrenade(party: Party, tab: Tab): Promise<void> {
  const at = { x: party.pick([0, 50, 100, 150, 250, 300, 350, 400])!, y: party.pick([100, 150, 200])! };
  const card = await owned(party, tab)?.items.getName("grenade").use({ at });
  if (!card) return;
  const isCaught = ({ x, y }: Loose) =>
    Math.max(Math.abs(x + 50 - at.x), Math.abs(y + 50 - at.y)) <= 100 && x < WALL_X === at.x < WALL_X;
  const expected = party.holders.filter((holder) => isCaught(holder.token(tab))).map(({ uuid }) => uuid);
  const caught = card.system.request.targets.map(({ actor }: Loose) => actor);
  if (String(caught.sort()) !== String(expected.sort()))
    party.referee.faults.push(`a grenade at ${at.x}, ${at.y} caught ${caught}, and the model says ${String(expected)}`);
}

const pressOnRecent =
  (action: string): Action =>
  (_party, tab) =>
    Promise.all(tab.game.messages.contents.slice(-10).map((card: Loose) => press(tab, card, action)));

const PLAY: Record<string, [weight: number, Action]> = {
  attack: [
    34,
    (party, tab) => {
      const targets = Array.from({ length: party.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 4, 4])! }, () => victim(party, tab));
      return owned(party, tab)
        ?.items.getName(party.pick(Object.keys(WEAPONS)))
        .use({ targets });
    },
  ],
  throwGrenade: [4, throwGrenade],
  handOver: [6, handOver],
  split: [3, split],
  sendRations: [3, giveToFriend("rations")],
  sendMoney: [3, giveToFriend("money")],
  heal: [14, (party, tab) => tab.globals.armorGrade.heal(victim(party, tab), party.pick(["1d4", "3d6", "4d8"]))],
  rest: [2, (party, tab) => owned(party, tab)?.rest(party.pick(["short", "long"]))],
  undo: [12, correct("undo", "redo")],
  addTargets: [
    4,
    (party, tab) => {
      const living = tab.globals.canvas.tokens.placeables.filter(({ document }: Loose) => document.name !== "Corpse");
      const [card, token] = [recentCard(party, tab), party.pick<Loose>(living)];
      tab.globals.canvas.tokens.setTargets([token.id]);
      return card && press(tab, card, "addTargets");
    },
  ],
  swapArmor: [
    4,
    (party, tab) =>
      owned(party, tab)?.update({ "system.worn": party.random() < 0.2 ? "" : fixedId(party.pick(WARDROBE)!) }),
  ],
  writeHealth: [
    3,
    edit((party, { hp, max }, actor) => {
      const value = party.between(0, max);
      return { outcome: { boxes: value - hp }, run: () => actor.update({ "system.health.value": value }) };
    }),
  ],
  writeStacks: [
    1,
    edit((party, { stacks }, actor) => {
      const count = party.between(0, 3);
      return {
        outcome: { stacks: { chilled: count - stacks.chilled! } },
        run: () => actor.update({ "system.stacks.chilled": count }),
      };
    }),
  ],
  writeMaximum: [
    2,
    edit((party, _view, actor) => {
      const max = party.pick([3, 25, 30, 40, 50])!;
      return { max, run: () => actor.update({ "system.health.max": max }) };
    }),
  ],
  editBar: [
    4,
    edit((party, { hp, max }, actor) => {
      const [relative, amount] = party.random() < 0.5 ? [true, party.between(-9, 9)] : [false, party.between(0, max)];
      return {
        outcome: { boxes: relative ? amount : amount - hp },
        run: () => actor.modifyTokenAttribute("health", amount, relative),
      };
    }),
  ],
  toggleStatus: [
    4,
    edit((party, { stacks }, actor) => {
      const status = party.pick(STATUSES)!;
      return { outcome: { stacks: { [status]: -stacks[status]! || 1 } }, run: () => actor.toggleStatusEffect(status) };
    }),
  ],
  stepStack: [
    2,
    edit((party, _view, actor, tab) => {
      const [status, by] = [party.pick(STATUSES)!, party.pick([1, -1])!];
      return { outcome: { stacks: { [status]: by } }, run: () => tab.globals.armorGrade.stacks(actor, status, by) };
    }),
  ],
  putOut: [2, pressOnRecent("putOut")],
  stabilise: [2, pressOnRecent("stabilise")],
  endOwnTurn: [8, (party, tab) => combatIn(party, tab).combatant?.isOwner && combatIn(party, tab).nextTurn()],
  deleteCard: [
    3,
    (party, tab) =>
      party
        .pick<Loose>(
          tab.game.messages.contents.slice(-8).filter(({ isOwner, type }: Loose) => isOwner && type === "card"),
        )
        ?.delete(),
  ],
};

const RUN: Record<string, [weight: number, Action]> = {
  loot: [2, loot],
  nextTurn: [12, (party, tab) => combatIn(party, tab).nextTurn()],
  previousTurn: [5, (party, tab) => combatIn(party, tab).round > 1 && combatIn(party, tab).previousTurn()],
  rule: [10, correct("half", "double", "hit", "miss")],
  dismiss: [1, (_party, tab) => tab.game.messages.size > 0 && press(tab, tab.game.messages.contents.at(-1), "dismiss")],
  useTab: [3, (_party, { globals }) => globals.dispatchEvent(new globals.Event("pointerdown"))],
  answer: [
    4,
    (party, tab) =>
      tab.document
        .querySelector<HTMLElement>(`.application [data-action=${party.pick(["apply", "apply", "dismiss", "close"])}]`)
        ?.click(),
  ],
  replaceToken: [
    1.5,
    async (party, tab) => {
      const scene = tab.game.scenes.contents[0];
      const doomed = party.pick<Loose>(scene.tokens.filter(({ actorId }: Loose) => actorId === party.raiderId));
      const _id = tab.globals.foundry.utils.randomID();
      const uuid = `${scene.uuid}.Token.${_id}`;
      party.enrol(new Creature(party.stage.table, `${uuid}.Actor.${party.raiderId}`, uuid));
      await scene.createEmbeddedDocuments("Token", [{ _id, name: "Raider", actorId: party.raiderId, y: 1000 }], {
        keepId: true,
      });
      const combatant = { tokenId: _id, actorId: party.raiderId, sceneId: scene.id, initiative: party.random() * 200 };
      await Promise.all([combatIn(party, tab).createEmbeddedDocuments("Combatant", [combatant]), doomed?.delete()]);
    },
  ],
};

/** A frozen tab wakes, an empty seat is taken, a tab that is offline comes back; any other has a mishap. */
function mishap(party: Party): void {
  const troubled = party.seats.flatMap((tab, seat) => (!tab || tab.frozen || party.offline.has(tab) ? [seat] : []));
  const seat = party.pick(troubled.length > 0 && party.random() < 0.55 ? troubled : [0, 1, 2, ...SEATS.keys()])!;
  const tab = party.seats[seat];
  const luck = party.random();
  if (!tab) party.sit(seat);
  else if (tab.frozen && luck < 0.85) tab.thaw();
  else if (party.offline.has(tab) && luck < 0.85) {
    party.offline.delete(tab);
    tab.reconnect();
  } else if (party.offline.has(tab) || tab.frozen || luck < 0.35) party.leave(seat);
  else if (luck < 0.7 || !tab.game?.ready) tab.freeze();
  else {
    tab.disconnect({ losesSent: party.random() < 0.5 });
    party.offline.add(tab);
    party.dropped.add(tab);
  }
}

/** Begins one action, and gives its name. */
export function act(party: Party): [name: string, outcome: unknown] {
  const tab = party.pick(party.awake);
  if (!tab || party.random() < party.mishaps) return ["mishap", mishap(party)];
  const actions = Object.entries(tab.game.user.isGM ? { ...PLAY, ...RUN } : PLAY);
  let luck = party.random() * actions.reduce((total, [, [weight]]) => total + weight, 0);
  const [name, [, action]] = actions.find(([, [weight]]) => (luck -= weight) < 0)!;
  return [`${tab.name} ${name}`, action(party, tab)];
}
