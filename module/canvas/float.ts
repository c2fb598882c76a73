import { signed } from "../../src/schema/language.ts";
import { optionsOf } from "../ledger/write.ts";
import { tokensOf } from "../utils/lookup.ts";

const FILL = { damage: 0xff5a47, healing: 0x5fd67a };

/** Shows a card's damage or healing as scrolling text over each token that this user can see. */
export function registerFloatingText(): void {
  Hooks.on("updateActor", (actor, _changed, options) => {
    const float = optionsOf(options)?.float;
    if (!float || !canvas.ready) return;
    for (const { object: token, isSecret } of tokensOf(actor)) {
      if (!token?.visible || isSecret) continue;
      const style = {
        fill: float < 0 ? FILL.damage : FILL.healing,
        fontSize: 36,
        stroke: 0x000000,
        strokeThickness: 4,
      };
      void canvas.interface?.createScrollingText(token.center, signed(float), style);
    }
  });
}
