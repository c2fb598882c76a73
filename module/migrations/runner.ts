/**
 * Brings a world, and whatever is imported into it later, up to the present format. A document's shape says whether it
 * is old, so every step can run twice, and a run that was cut short goes on at the next start.
 */
import type { HouseRules } from "../../src/rules/house-rules.ts";
import { answered } from "../sync/connection.ts";
import { FORMAT, isNewerWorld, isOld, type Migrated, migrations, watchImports, worldFormat } from "../sync/format.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { hasLedger } from "../utils/lookup.ts";
import { messageOf, notify, Refusal, showProgress } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { FORMAT_2 } from "./format-2.ts";
import { FORMAT_3 } from "./format-3.ts";
import { FORMAT_4 } from "./format-4.ts";

export interface Migration {
  /** The format that it leads to. */
  format: number;
  /** Values for this format's new house rules that keep an older world playing as it did. */
  rulesAsBefore?: Partial<HouseRules>;
  /** Work across documents, which must be finished before any one of them is migrated. */
  beforeWorld?(): Promise<void>;
  /** `wholeWorld` is true while a world of an older format is migrated, when every actor is known to be old. */
  migrateActor?(actor: Actor.Implementation, options: { wholeWorld: boolean }): Promise<void>;
  migrateItem?(item: Item.Implementation): Promise<void>;
  /** The update that a message needs, if any. */
  cardUpdate?(message: ChatMessage.Implementation): object | null;
}

/** In order. A new format adds its migration here. */
const MIGRATIONS: Migration[] = [FORMAT_2, FORMAT_3, FORMAT_4];

const CARDS_PER_WRITE = 100;

/** A token's base actor is migrated first. Writing to an item that the token inherits would end the inheritance. */
async function migrate(document: Migrated, wholeWorld = false): Promise<void> {
  const base = document instanceof Actor.implementation ? document.token?.baseActor : null;
  if (base && isOld(base)) {
    if (wholeWorld) throw new Error(t("Format.baseFailed"));
    await migrate(base);
  }
  await inQueue("format", [document], async () => {
    for (const step of MIGRATIONS) {
      const run = async () =>
        document instanceof Item.implementation
          ? step.migrateItem?.(document)
          : step.migrateActor?.(document, { wholeWorld: wholeWorld && worldFormat() < step.format });
      await answered(run, { resend: false });
    }
    if (isOld(document)) throw new Refusal("vetoed");
  });
}

async function migrateCards(messages: readonly ChatMessage.Implementation[]): Promise<void> {
  for (const step of MIGRATIONS) {
    const updates = () =>
      messages.flatMap((message) => (game.messages.has(message.id ?? "") && step.cardUpdate?.(message)) || []);
    if (updates().length === 0) continue;
    await answered(() => ChatMessage.updateDocuments(updates(), { diff: false }));
    if (updates().length > 0) throw new Refusal("vetoed");
  }
}

async function keepRules(): Promise<void> {
  const steps = MIGRATIONS.filter(({ format }) => worldFormat() > 0 && worldFormat() < format);
  const rules = Object.assign(
    {},
    ...steps.map(({ rulesAsBefore }) => rulesAsBefore),
    game.settings.get(SYSTEM_ID, "houseRules"),
  );
  if (steps.length > 0) await answered(() => game.settings.set(SYSTEM_ID, "houseRules", rules));
}

interface Job {
  /** What a failure is reported under. */
  name: string;
  run(): Promise<void>;
}

function jobsFor(document: unknown, within = ""): Job[] {
  if (document instanceof Scene) {
    return document.tokens.contents.flatMap(({ actorLink, actor, name }) =>
      actorLink || !actor || !hasLedger(actor)
        ? []
        : [{ name: t("Format.within", { name, within: document.name }), run: () => migrate(actor, true) }],
    );
  }
  if (!(document instanceof Item.implementation || (document instanceof Actor.implementation && hasLedger(document))))
    return [];
  const name = within ? t("Format.within", { name: document.name, within }) : document.name;
  return [{ name, run: () => migrate(document, true) }];
}

/**
 * The system's own compendia are always current. A locked one is left alone, and migrated as its documents are used.
 */
const openPacks = () =>
  game.packs.filter(
    ({ locked, documentName, metadata }) =>
      !locked && metadata.packageType !== "system" && ["Actor", "Item", "Scene"].includes(documentName),
  );

/** Resolves to a line for each document that failed. */
async function migrateWorld(): Promise<string[]> {
  const failures: string[] = [];
  const attemptJob = ({ name, run }: Job) =>
    run().catch((error: unknown) => void failures.push(t("Format.failure", { name, cause: messageOf(error) })));
  for (const { format, beforeWorld } of MIGRATIONS) {
    if (beforeWorld && worldFormat() === format - 1) await attemptJob({ name: t("Format.moves"), run: beforeWorld });
  }
  if (failures.length > 0) return failures;
  const jobs = [...game.actors, ...game.items, ...game.scenes].flatMap((document) => jobsFor(document));
  jobs.unshift({ name: t("HouseRules.title"), run: keepRules });
  for (const pack of openPacks()) {
    const load = async () => {
      for (const document of await pack.getDocuments())
        for (const job of jobsFor(document, pack.title)) await attemptJob(job);
    };
    jobs.push({ name: pack.title, run: load });
  }
  const messages = game.messages.contents;
  for (let start = 0; start < messages.length; start += CARDS_PER_WRITE) {
    // An actor's migration reads cards in their old format, so cards are migrated only after every actor has been.
    const run = async () => {
      if (failures.length === 0) await migrateCards(messages.slice(start, start + CARDS_PER_WRITE));
    };
    jobs.push({ name: t("Format.cards"), run });
  }
  // A new world has no format either, and nothing to report.
  const progress = worldFormat() > 0 ? showProgress(t("Format.progress")) : null;
  for (const [index, job] of jobs.entries()) {
    await attemptJob(job);
    progress?.((index + 1) / (jobs.length + 1));
  }
  progress?.(1, t(failures.length > 0 ? "Format.stopped" : "Format.done"));
  return failures;
}

/** Blocks writes in a world saved by a newer version of the system, whose fields these data models would drop. */
function lockNewerWorld(): void {
  const reason = t("Format.newer", { world: worldFormat(), system: FORMAT });
  for (const step of ["preCreate", "preUpdate", "preDelete"] as const) {
    for (const name of ["Actor", "Item", "ActiveEffect", "ChatMessage", "Token"] as const) {
      Hooks.on(`${step}${name}`, () => {
        notify("error", reason);
        return false;
      });
    }
  }
  notify("error", reason, true);
}

/** The format is stored only when nothing has failed, so a failure is tried again at the next start. */
export async function checkFormat(): Promise<void> {
  if (isNewerWorld()) return lockNewerWorld();
  migrations.migrate = migrate;
  watchImports();
  if (!game.user.isGM || worldFormat() === FORMAT) return;
  const run = migrateWorld().then(async (failures) => {
    if (failures.length > 0) notify("error", t("Format.failed", { failures: failures.join(" ") }), true);
    else await game.settings.set(SYSTEM_ID, "format", FORMAT);
  });
  migrations.worldRun = Promise.allSettled([run]);
  await run;
}
