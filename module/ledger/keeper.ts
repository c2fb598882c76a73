/**
 * One GM tab, the keeper, does the writing: the last whose claim reached the server. Every other GM tab holds the
 * same duties, and claims if one of them stays undone. So nothing is sent while the table is quiet.
 */
import { attempt } from "../utils/notices.ts";
import { catchUp, isCutOff, send } from "./channel.ts";
import { inQueue } from "../utils/queue.ts";

export interface Duty {
  /** The creatures and cards that it writes to. Duties that share one run in order; others run together. */
  lanes: string[];
  /** Set on upkeep, which is over once the world is as it should be. An order is over when the keeper says so. */
  isNeeded?: () => boolean;
  run: () => Promise<void>;
}

interface Held extends Duty {
  queued?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

/** How long a duty may stay undone. It doubles while tabs take over from each other and nothing gets done. */
const PATIENCE_MS = 3000;

const duties = new Map<string, Held>();
let patience = PATIENCE_MS;
let keeping = false;
let claiming = false;

export const isKeeper = () => keeping && !isCutOff();

export const holdsDuty = (id: string) => duties.has(id);

export function takeDuty(id: string, duty: Duty): void {
  if (duty.isNeeded?.() === false) return dropDuty(id);
  if (duties.has(id)) return;
  duties.set(id, duty);
  advance(id, duty);
}

export function dropDuty(id: string): void {
  const duty = duties.get(id);
  if (!duty) return;
  clearTimeout(duty.timer);
  duties.delete(id);
  patience = PATIENCE_MS;
}

export async function claim(): Promise<void> {
  if (claiming || isCutOff()) return;
  claiming = true;
  send({ type: "claim" });
  await catchUp();
  claiming = false;
  keeping = true;
  for (const [id, duty] of duties) advance(id, duty);
}

/** Another tab has claimed. If our own claim is still on its way, ours is the later one. */
export function standDown(): void {
  keeping = false;
  for (const [id, duty] of duties) advance(id, duty);
}

function isOpen(id: string, duty: Held): boolean {
  if (duties.get(id) === duty && duty.isNeeded?.() === false) dropDuty(id);
  return duties.get(id) === duty;
}

function advance(id: string, duty: Held): void {
  clearTimeout(duty.timer);
  if (duty.queued || isCutOff()) return;
  if (isKeeper()) {
    duty.queued = true;
    attempt(() => inQueue(duty.lanes, () => perform(id, duty)));
  } else {
    // Tabs wait for different times, so that one takes over and not all.
    duty.timer = setTimeout(() => attempt(() => takeOver(id, duty)), patience * (1 + Math.random()));
  }
}

async function perform(id: string, duty: Held): Promise<void> {
  // A tab that slept learns here that it has been replaced, before it decides anything.
  if (isKeeper() && isOpen(id, duty)) await catchUp();
  duty.queued = false;
  if (!isOpen(id, duty)) return;
  if (!isKeeper()) return advance(id, duty);
  dropDuty(id);
  await duty.run();
}

async function takeOver(id: string, duty: Held): Promise<void> {
  const { timer } = duty;
  if (isOpen(id, duty)) await catchUp();
  if (!isOpen(id, duty) || duty.timer !== timer || isKeeper() || claiming) return;
  patience *= 2;
  await claim();
}
