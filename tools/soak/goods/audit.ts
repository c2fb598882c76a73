/** What must hold of money, gear, uses and levels once the table has settled. */
import type { Data } from "../../../practice/shared/objects.ts";
import { differs, sum } from "../compare.ts";
import { TALENT } from "../model.ts";
import type { Party } from "../party.ts";
import { awaitsClick } from "../protocol.ts";
import type { Tally } from "../tally.ts";
import { MERCHANT } from "../world.ts";
import { heldBy } from "./counts.ts";
import type { Crossing } from "./crossings.ts";
import { piecesOf, type Transfer } from "./transfers.ts";

/** A transfer waits only while no tab could apply it. A stale GM's tab moves no gear, but does move money. */
function mayWait(party: Party, { id, request }: Transfer): boolean {
  if (party.upToDateGM) return false;
  if (request.lots.length > 0) return true;
  const copies = party.awake.filter(({ game }) => game.user.isGM).flatMap(({ game }) => game.messages.get(id) ?? []);
  return copies.every(({ system }) => awaitsClick(system));
}

/** Each purse is exact, so the money in the world is too. */
function auditMoney(party: Party): string[] {
  const { goods, stage, upToDate, upToDateGM } = party;
  return [...goods.openingMoney.keys()].flatMap((uuid) => {
    const model = goods.moneyOf(
      uuid,
      ({ state, marked }) => state === "done" || (state === "waiting" && marked.has(uuid)),
    );
    const source = stage.table.server.read(uuid);
    if (!source) {
      const held = goods.moneyOf(uuid, ({ marked }) => marked.has(uuid));
      return model < Math.min(0, held) ? [`${uuid} was deleted with ${held}, and then paid out ${held - model}`] : [];
    }
    return [
      ...(upToDateGM ? differs(`the money stored on ${uuid}`, source.system.money, model) : []),
      ...upToDate.flatMap((tab) =>
        differs(`the money that ${tab.name} shows on ${uuid}`, tab.globals.fromUuidSync(uuid).system.money, model),
      ),
    ];
  });
}

/** Two tabs that apply one card both delete its stacks. That explains no difference. */
function isRepeatOfCard({ goods }: Party, { uuid, isSecondDeletion }: Crossing): boolean {
  if (!isSecondDeletion) return false;
  const pieces = goods.transfers.all.filter(({ state }) => state === "done").flatMap(piecesOf);
  return pieces.filter((piece) => piece.uuid === uuid).length === 1;
}

/** A count may be off only in the direction, and by as much, as crossed writes and cut-off shots explain. */
function auditCount(party: Party, kind: string, found: number, tally: Tally): string[] {
  const { counts, crossings, costs } = party.goods;
  const crossed = crossings.found.filter((each) => each.kind === kind && !isRepeatOfCard(party, each));
  const halves = costs.halves(kind);
  const model = counts.get(kind)!;
  const excess = found - model;
  const explained = sum([...crossed, ...halves].map(({ by }) => by).filter((by) => by * excess > 0));
  tally.crossings += crossed.length;
  tally.staleCrossings += crossed.filter(({ isStale }) => isStale).length;
  tally.halves += halves.length;
  tally.countsOff += Number(excess !== 0);
  counts.set(kind, found);
  costs.forget(kind);
  crossings.found = crossings.found.filter((each) => each.kind !== kind);
  if (Math.abs(excess) <= Math.abs(explained)) return [];
  return [
    `the count of ${kind} is ${found}, and the model says ${model}; crossed and cut-off writes explain ${explained}`,
  ];
}

function auditCounts(party: Party, waiting: readonly Transfer[], tally: Tally): string[] {
  const { goods, stage } = party;
  const held = [...goods.openingMoney.keys()].flatMap((uuid) =>
    heldBy(uuid, stage.table.server.read(uuid) ?? { items: [] }),
  );
  // A transfer that waits may be half made, so its kinds are left for the next audit.
  const inTransit = waiting.flatMap(({ request }) => request.lots.map(({ name }) => name));
  const kinds = [...goods.counts.keys()].filter((kind) => !inTransit.includes(kind));
  return kinds.flatMap((kind) => {
    const found = sum(held.filter((stack) => stack.kind === kind).map(({ count }) => count));
    return auditCount(party, kind, found, tally);
  });
}

/** Each sale comes off the merchant's stock exactly once, however the writes crossed. */
export function auditStock({ goods, world: { merchant }, upToDateGM }: Party): string[] {
  const sales = goods.transfers.all.filter(
    ({ order: { gear } }) => gear?.from === merchant.uuid && gear.name === MERCHANT.counted,
  );
  if (!upToDateGM || sales.some(({ state }) => state === "waiting")) return [];
  const sold = sum(sales.map(({ state, order }) => (state === "done" ? order.gear!.count! : 0)));
  const held = heldBy(merchant.uuid, merchant.stored).filter(({ kind }) => kind === MERCHANT.counted);
  return differs("the merchant's stock", sum(held.map(({ count }) => count)), MERCHANT.stock - sold);
}

/** A level and its talent come and go together. */
function auditTalents({ holders }: Party): string[] {
  return holders.flatMap(({ uuid, stored: { items, system } }) => {
    const talents = items.filter(({ name }: Data) => name === TALENT.name).length;
    return differs(
      `the count of talents on ${uuid} at level ${system.level}`,
      talents,
      Number(system.level >= TALENT.level),
    );
  });
}

/** A level that a closed tab left half made may wait for the next tab, so talents are audited only after the reload. */
export function auditGoods(party: Party, tally: Tally, isReloaded: boolean): string[] {
  const { transfers } = party.goods;
  const waiting = transfers.all.filter(({ state }) => state === "waiting");
  transfers.orders = [];
  return [
    ...waiting.filter((transfer) => !mayWait(party, transfer)).map(({ id }) => `the transfer ${id} was never applied`),
    ...transfers.audit(),
    ...auditMoney(party),
    ...auditCounts(party, waiting, tally),
    ...(isReloaded ? auditTalents(party) : []),
  ];
}
