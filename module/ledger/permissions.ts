import { findActor } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";

export function requireGM(user: User.Implementation): void {
  if (!user.isGM) throw new Refusal("gmOnly");
}

export function requireTarget(uuid: string): Actor.Implementation {
  const actor = findActor(uuid);
  if (!actor) throw new Refusal("targetGone");
  return actor;
}

export function requireOwned(uuid: string, user: User.Implementation): Actor.Implementation {
  const actor = requireTarget(uuid);
  if (!actor.testUserPermission(user, "OWNER")) throw new Refusal("notYours");
  return actor;
}
