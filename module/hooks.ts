import type { Change } from "../src/ledger/change.ts";
import type { AttackOptions } from "./attack/gather.ts";
import type { Usable } from "./documents/item.ts";

/** The hooks that macros and modules may use. Returning false from a `pre` hook cancels. */
declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "armorGrade.preAttack": (item: Usable, options: AttackOptions) => boolean | void;
      "armorGrade.attack": (item: Usable, card: ChatMessage.Implementation) => void;
      "armorGrade.preHit": (
        target: Actor.Implementation,
        change: Change,
        card: ChatMessage.Implementation,
      ) => boolean | void;
      "armorGrade.hit": (target: Actor.Implementation, change: Change, card: ChatMessage.Implementation) => void;
    }
  }
}
