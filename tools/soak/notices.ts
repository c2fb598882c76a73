/** What a user may rightly be told at the soak's table. Any other notice is a fault, and so is any logged error. */
import { readSite } from "../../practice/headless/site.ts";
import type { Tab } from "../../practice/headless/tab.ts";
import type { Loose } from "../../practice/shared/objects.ts";
import type { Fault } from "../../practice/shared/protocol.ts";
import { SYSTEM_PATH } from "../../practice/shared/system.ts";

/** Keys under `ARMOR_GRADE.Refusal` in lang/en.json, by what was tried. */
const REFUSALS = {
  connection: ["noAnswer", "stale"],
  deleted: ["targetGone", "cardGone", "itemGone", "notHeld"],
  attacks: ["noAmmunition", "noUses", "tooManyTargets", "blocked", "nobodyAttacks"],
  rests: ["restInCombat"],
  checks: ["allDefeated"],
  cards: ["tooOld", "notApplied", "notBurning", "notBeside", "notDying", "noHelper", "dead", "gmOnly"],
  gear: ["tooFew", "moving", "notWhole", "noLoot", "nothingDealt"],
  money: ["cannotAfford", "tooLittleMoney", "noAmount"],
  transfers: ["takenAlready", "countChanged", "creatureGone", "halfDone"],
  trade: ["tradeInCombat", "Merchant.soldOut", "Merchant.cannotPay"],
  triggers: ["triggerGone"],
  objects: ["Object.onlyCreatures"],
  placing: ["Placing.blocked", "Placing.noRoom"],
  fire: ["whichFire"],
  levels: ["levelChanged", "topLevel", "levelledMeanwhile"],
};

/** Keys under `ARMOR_GRADE`. */
const NEWS = [
  "Connection.lost",
  "Squad.leftOut",
  "Area.outside",
  "Inventory.moved",
  "Transfer.waits",
  "Pending.stale",
  "Levels.now",
];

/** The server's refusals of the slower of two tabs. A player who ends their turn just after the GM did lacks permission. */
const COLLISIONS = [
  /^(\w+ \[\w+\]|The parent [\w.]+) does not exist!$/,
  /^\w+ \[\w+\] already exists within the parent collection of [\w.]+$/,
  /^User \w+ lacks permission to update Combat \[\w+\]$/,
];

const language = JSON.parse(readSite(`${SYSTEM_PATH}/lang/en.json`)).ARMOR_GRADE;

/** Matches the whole sentence with this key, whatever fills its placeholders. */
function sentence(key: string): RegExp {
  const text = key.split(".").reduce((group: Loose, name) => group?.[name], language);
  if (typeof text !== "string") throw new Error(`The soak expects the notice ${key}, which lang/en.json lacks.`);
  const parts = text.split(/\{\w+\}/).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (!/\w/.test(parts.join(""))) throw new Error(`The notice ${key} has no words of its own, so it would excuse any.`);
  return new RegExp(`^${parts.join(".*")}$`);
}

const refusalKeys = Object.values(REFUSALS).flatMap((keys) => keys.map((key) => `Refusal.${key}`));
const EXPECTED = [...refusalKeys, ...NEWS].map(sentence);
const NO_ANSWER = sentence("Refusal.noAnswer");

export const isCollision = (text: string) => COLLISIONS.some((pattern) => pattern.test(text));

/** A refused transfer is told with its cause, which must be an expected one. */
const causeIn = (text: string) => text.replace(language.Pending.refused.replace("{cause}", ""), "");

export const isExpected = (text: string) =>
  isCollision(text) || EXPECTED.some((pattern) => pattern.test(causeIn(text)));

export const isNoAnswer = (text: string) => NO_ANSWER.test(text);

/** The server records its refusal of the slower tab. That record alone is excused: the tab may log nothing. */
const isServersRecord = ({ kind, message }: Fault) =>
  ["duplicate", "permission"].includes(kind) && isCollision(message);

export function unexpectedErrors(errors: readonly Fault[], tabs: readonly Tab[]): string[] {
  const logged = errors.filter((error) => !isServersRecord(error));
  const shown = tabs.flatMap(({ name, notices }) =>
    notices.filter(({ text }) => !isExpected(text)).map(({ text }) => `${name} was told: ${text}`),
  );
  return [...logged.map(({ tab, kind, message }) => `${tab} had an error (${kind}): ${message}`), ...shown];
}
