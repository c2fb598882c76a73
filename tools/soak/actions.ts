/** All that people and their laptops do at the soak's table. None waits for an answer. */
import type { Tab } from "../../practice/headless/table.ts";
import { fixedId } from "../../practice/shared/default-world.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import { Creature } from "../stage.ts";
import { WEAPONS } from "./model.ts";
import { type Party, SEATS, WARDROBE } from "./party.ts";

type Action = (party: Party, tab: Tab) => unknown;

const STATUSES = ["burning", "chilled", "distracted", "corroding", "stunned"];

const present = (party: Party, tab: Tab): Loose[] => party.creatures.flatMap((creature) => creature.actor(tab) ?? []);

/** Half of all blows fall on two creatures, so that they cross there and old receipts pass into the baseline. */
const victim = (party: Party, tab: Tab) =>
  party.pick(present(party, tab).slice(0, party.random() < 0.5 ? 2 : undefined));

/** An action on a creature that this user owns. */
const onOwn =
  (action: (party: Party, tab: Tab, actor: Loose) => unknown): Action =>
  (party, tab) =>
    action(party, tab, party.pick(present(party, tab).filter((actor) => actor.isOwner)));

/** An action on one of the rows of a recent card that this user may correct. */
const onRow =
  (action: (party: Party, tab: Tab, card: Loose, target: string) => unknown): Action =>
  (party, tab) => {
    const cards: Loose[] = tab.game.messages.contents
      .slice(-party.pick([5, 20, 200])!)
      .filter(({ system }: Loose) => !system.request.turn);
    const rows = cards.flatMap((card) => card.system.results.map(({ target }: Data) => ({ card, target })));
    const row = party.pick(rows.filter(({ target }) => tab.globals.fromUuidSync(target, { strict: false })?.isOwner));
    return row && action(party, tab, row.card, row.target);
  };

/** Draws a card and presses one of its buttons, as a user would. */
export async function press(card: Loose, selector: string): Promise<void> {
  (await card.renderHTML()).querySelector(selector)?.click();
}

const PLAY: Record<string, [weight: number, Action]> = {
  attack: [
    34,
    onOwn((party, tab, actor) => {
      const targets = Array.from({ length: party.pick([1, 1, 1, 2, 4])! }, () => victim(party, tab));
      return tab.globals.armorGrade.attack(actor.items.getName(party.pick(Object.keys(WEAPONS))), { targets });
    }),
  ],
  heal: [14, (party, tab) => tab.globals.armorGrade.heal(victim(party, tab), party.pick(["1d4", "3d6", "4d8"]))],
  undo: [
    10,
    onRow((party, tab, card, target) => {
      const undone = party.random() < 0.7;
      return party.ask({ tab, target, card: card.id, undone }, () =>
        tab.globals.armorGrade[undone ? "undo" : "redo"](card, tab.globals.fromUuidSync(target)),
      );
    }),
  ],
  swapArmor: [
    4,
    onOwn((party, _tab, actor) =>
      actor.update({ "system.worn": party.random() < 0.2 ? "" : fixedId(party.pick(WARDROBE)!) }),
    ),
  ],
  typeHealth: [
    3,
    onOwn((party, _tab, actor) => actor.update({ "system.health.value": party.between(0, actor.system.health.max) })),
  ],
  editBar: [
    4,
    onOwn((party, tab, actor) => {
      const [relative, amount] = party.random() < 0.5 ? [true, party.between(-9, 9)] : [false, party.between(0, 30)];
      const deedFor = ({ hp }: { hp: number }) => ({ boxes: relative ? amount : amount - hp });
      return party.ask({ tab, target: actor.uuid, deedFor }, () =>
        actor.modifyTokenAttribute("health", amount, relative),
      );
    }),
  ],
  toggleStatus: [
    4,
    onOwn((party, tab, actor) => {
      const status = party.pick(STATUSES)!;
      const wanted = actor.system.stacks[status] > 0 ? 0 : 1;
      const deedFor = ({ stacks }: Data) => ({ stacks: { [status]: wanted - (stacks[status] ?? 0) } });
      return party.ask({ tab, target: actor.uuid, deedFor }, () => actor.toggleStatusEffect(status));
    }),
  ],
  stepStack: [
    2,
    onOwn((party, tab, actor) => {
      const [status, by] = [party.pick(STATUSES)!, party.pick([1, -1])!];
      const deedFor = () => ({ stacks: { [status]: by } });
      return party.ask({ tab, target: actor.uuid, deedFor }, () => tab.globals.armorGrade.stacks(actor, status, by));
    }),
  ],
  deleteCard: [
    3,
    (party, tab) =>
      party.pick<Loose>(tab.game.messages.contents.slice(-8).filter(({ isOwner }: Loose) => isOwner))?.delete(),
  ],
};

const RUN: Record<string, [weight: number, Action]> = {
  nextTurn: [20, (party, tab) => tab.game.combats.get(party.combatId).nextTurn()],
  previousTurn: [
    5,
    (party, tab) =>
      tab.game.combats.get(party.combatId).round > 1 && tab.game.combats.get(party.combatId).previousTurn(),
  ],
  scale: [
    4,
    onRow((party, tab, card, target) => {
      const scale = party.pick([0.5, 2])!;
      // A card's button gives no answer to wait for, so this correction is never counted as confirmed.
      party.referee.intents.push(
        { tab, target, card: card.id, scale, asked: party.referee.step },
        { tab, target, card: card.id, scale: 1, asked: party.referee.step },
      );
      return press(card, `[data-target="${target}"] [data-card-action=${scale === 2 ? "double" : "half"}]`);
    }),
  ],
  putOut: [
    2,
    (_party, tab) =>
      tab.game.messages.contents
        .slice(-10)
        .filter(({ system }: Loose) => system.request.turn)
        .map((card: Loose) => press(card, "[data-card-action=putOut]")),
  ],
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
      const doomed = party.pick<Loose>(scene.tokens.filter(({ actorLink }: Loose) => !actorLink));
      const [token] = await scene.createEmbeddedDocuments("Token", [{ name: "Raider", actorId: party.raiderId }]);
      if (party.stage.table.server.read(token.uuid))
        party.enrol(new Creature(party.stage.table, token.actor.uuid, token.uuid));
      const combatant = {
        tokenId: token.id,
        actorId: party.raiderId,
        sceneId: scene.id,
        initiative: party.random() * 200,
      };
      await Promise.all([
        tab.game.combats.get(party.combatId).createEmbeddedDocuments("Combatant", [combatant]),
        doomed?.delete(),
      ]);
    },
  ],
};

export function leave(party: Party, seat: number): void {
  const tab = party.seats[seat];
  if (!tab) return;
  tab.close();
  party.referee.lose(tab);
  party.seats[seat] = null;
}

/** A frozen tab wakes, an empty seat is taken, a tab that was cut off is reloaded; any other has a mishap. */
function mishap(party: Party): void {
  const troubled = party.seats.flatMap((tab, seat) => (!tab || tab.frozen || party.cutOff.has(tab) ? [seat] : []));
  const seat = party.pick(troubled.length > 0 && party.random() < 0.5 ? troubled : [0, 1, 2, ...SEATS.keys()])!;
  const tab = party.seats[seat];
  const luck = party.random();
  if (!tab) party.sit(seat);
  else if (tab.frozen && luck < 0.85) tab.thaw();
  else if (party.cutOff.has(tab) && luck < 0.5) tab.reconnect();
  else if (party.cutOff.has(tab) || tab.frozen || luck < 0.4) leave(party, seat);
  else if (luck < 0.85 || !tab.game?.ready) tab.freeze();
  else {
    tab.disconnect();
    party.cutOff.add(tab);
    party.referee.lose(tab);
  }
}

const MISHAPS = 0.1;

/** Begins one action, and gives its name. */
export function act(party: Party): [name: string, outcome: unknown] {
  const tab = party.pick(party.awake);
  if (!tab || party.random() < MISHAPS) return ["mishap", mishap(party)];
  const actions = Object.entries(tab.game.user.isGM ? { ...PLAY, ...RUN } : PLAY);
  let luck = party.random() * actions.reduce((total, [, [weight]]) => total + weight, 0);
  const [name, [, action]] = actions.find(([, [weight]]) => (luck -= weight) < 0)!;
  return [name, action(party, tab)];
}
