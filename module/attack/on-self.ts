/** Posts the card of an item that creatures use on themselves, such as Aim. */
import { LIMITS } from "../../src/rules/limits.ts";
import { passes } from "../../src/rules/rolls.ts";
import type { RolledCheck } from "../../src/schema/values.ts";
import { chosenAudience } from "../compat.ts";
import type { Usable } from "../data/items/weapon.ts";
import { identityOf } from "../utils/lookup.ts";
import { rollTest, testFor } from "./check.ts";
import { gatherEffects } from "./gather.ts";
import { checkAskedBy, type Use } from "./launch.ts";
import { updatesFor } from "./pay.ts";
import { audienceFor, postCard } from "./post.ts";
import { cardTargetOf } from "./targets.ts";
import { wielderOf } from "./wielders.ts";

/** Each user rolls the item's check at once. A hidden creature's roll is left out of the message, which all can read. */
async function rollChecks(items: readonly Usable[], { mode, bonus }: Use["options"]) {
  const audience = chosenAudience();
  const checks: RolledCheck[] = [];
  const rolls: Roll[] = [];
  for (const item of items) {
    const asked = checkAskedBy(item, audience);
    if (!asked) continue;
    const actor = wielderOf(item);
    const { roll, check } = await rollTest(testFor(actor, asked, { mode, bonus }), audience);
    checks.push({ ...check, passed: passes(check.test, check.d20s, asked.difficulty), secrecy: asked.secrecy });
    if (!identityOf(actor).hidden) rolls.push(roll);
  }
  return { checks, rolls };
}

export async function postOnSelf(uses: readonly Use[]): Promise<ChatMessage.Implementation> {
  const items = uses.map(({ item }) => item);
  const spendings = items.map((item) => ({ item }));
  for (const spending of spendings) updatesFor(spending);
  const item = items.find((each) => !identityOf(wielderOf(each)).hidden) ?? items[0]!;
  const actor = wielderOf(item);
  const check = checkAskedBy(item, chosenAudience());
  const { checks, rolls } = await rollChecks(items, uses[0]!.options);
  return postCard(
    {
      kind: "onSelf",
      title: item.name.slice(0, LIMITS.title),
      img: item.img,
      source: { actor: actor.uuid, item: item.uuid, hidden: identityOf(actor).hidden, ammunition: null },
      effects: gatherEffects(item),
      ends: item.system.ends || undefined,
      targets: items.map((each) => cardTargetOf(wielderOf(each))),
      ...(check && { check, checks }),
    },
    { audience: audienceFor(actor), rolls, speaker: actor, uses: spendings },
  );
}
