/**
 * Work that any of several tabs could do. One does it at once, and the others a few seconds later if it is still
 * undone. That only saves double work: the ledger is right even when two tabs do the same.
 */
import * as v from "valibot";
import { read } from "../../src/schema/values.ts";
import { attempt } from "../utils/notices.ts";
import { delay, SYSTEM_ID } from "../utils/system.ts";
import { isStale, isUnanswered } from "./connection.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

/** The system's only socket message: "this tab is the lead GM tab". */
const ClaimSchema = v.object({ stale: v.boolean() });

/**
 * How long a tab waits before it does another tab's task. All but the lead tab add a random part of SPREAD_MS, so that
 * they do not all act together.
 */
const WAIT_MS = { lead: 2500, gm: 3500, other: 8000 };
const SPREAD_MS = 2500;

export interface Task {
  isNeeded(): boolean;
  run(): Promise<unknown>;
  /** Who goes first: the lead tab, this tab, or the other tab that caused the task. */
  first: "lead" | "self" | "other";
  /** Run again while `isNeeded()` is true, up to MOST_REPEATS times, since other tabs leave the task to this one. */
  repeats?: boolean;
  /** Run again if one of the task's writes gets no answer, since nothing else would finish the task. */
  retries?: boolean;
  /** The least wait, in milliseconds. */
  after?: number;
}

interface Scheduled extends Task {
  timer?: ReturnType<typeof setTimeout>;
  /** Set once this tab has started the task. Settles when the task ends. */
  done?: Promise<void>;
}

const MOST_REPEATS = 10;

/** How long a tab that lost its socket waits for an up-to-date one to take the lead. */
const OFFER_MS = 1000;

const tasks = new Map<string, Scheduled>();
let lead = false;
let hasHeardClaim = false;
let offer: ReturnType<typeof setTimeout> | undefined;

/** Whether this is the lead tab: the GM tab that was last opened or used, which does shared tasks first. */
export const isLead = () => lead;

function withdrawOffer(): void {
  clearTimeout(offer);
  offer = undefined;
}

function claim(): void {
  withdrawOffer();
  lead = true;
  game.socket.emit(CHANNEL, { stale: isStale() });
  for (const [key, task] of tasks) if (task.first === "lead" && !task.done) start(key, task);
}

/** A tab that may have missed changes leads only where no other can, so it first gives the others time to answer. */
function offerToLead(): void {
  const mayHaveRival = hasHeardClaim || game.users.some((user) => user.isGM && user.active && user !== game.user);
  if (!isStale() || !mayHaveRival) return claim();
  if (offer !== undefined) return;
  lead = false;
  offer = setTimeout(claim, OFFER_MS);
  game.socket.emit(CHANNEL, { stale: true });
}

async function runRetrying(task: Task, tries = MOST_REPEATS): Promise<void> {
  try {
    await task.run();
  } catch (error) {
    if (!task.retries || !isUnanswered(error) || tries === 1) throw error;
    if (task.isNeeded()) await runRetrying(task, tries - 1);
  }
}

async function perform(key: string, task: Scheduled): Promise<void> {
  try {
    // The pause lets a tab that the browser had suspended handle its queued socket messages first.
    await delay(task.after ?? 0);
    for (let run = 0; run < (task.repeats ? MOST_REPEATS : 1) && task.isNeeded(); run++) {
      await runRetrying(task);
      if (task.repeats) await delay(0);
    }
  } finally {
    tasks.delete(key);
  }
}

function start(key: string, task: Scheduled): void {
  clearTimeout(task.timer);
  const done = perform(key, task);
  task.done = done.catch(() => {});
  attempt(() => done);
}

async function stepIn(key: string, task: Scheduled): Promise<void> {
  await delay(0);
  if (tasks.get(key) !== task || task.done) return;
  if (!task.isNeeded()) tasks.delete(key);
  else if (task.first === "lead" && game.user.isGM) claim();
  else start(key, task);
}

/** Call whenever a task may have become needed, or done. A key that is already scheduled is not scheduled again. */
export function schedule(key: string, task: Task): void {
  const known = tasks.get(key);
  if (known?.done) return;
  if (!task.isNeeded()) {
    clearTimeout(known?.timer);
    tasks.delete(key);
  } else if (!known) {
    const scheduled: Scheduled = { ...task };
    tasks.set(key, scheduled);
    if (task.first === "self" || (task.first === "lead" && lead)) return start(key, scheduled);
    const usual = lead
      ? WAIT_MS.lead
      : (game.user.isGM && !isStale() ? WAIT_MS.gm : WAIT_MS.other) + Math.random() * SPREAD_MS;
    scheduled.timer = setTimeout(() => attempt(() => stepIn(key, scheduled)), usual + (task.after ?? 0));
  }
}

/** Settles when this tab has finished the task, or at once if it is not doing it. */
export const finished = async (key: string): Promise<void> => tasks.get(key)?.done;

export function watchLead(): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: string) => {
    const heard = read(ClaimSchema, data);
    if (!heard || !game.users.get(senderId)?.isGM) return;
    hasHeardClaim = true;
    if (!heard.stale) withdrawOffer();
    if (heard.stale && !isStale()) claim();
    else lead = false;
  });
  game.socket.on("connect", offerToLead);
  for (const type of ["pointerdown", "keydown"])
    window.addEventListener(type, () => lead || offerToLead(), { capture: true });
  claim();
}
