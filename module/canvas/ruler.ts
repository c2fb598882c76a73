import { inFeet, speedsSpent } from "../../src/rules/distance.ts";
import { isCreature } from "../utils/lookup.ts";

type Core = foundry.canvas.placeables.tokens.TokenRuler;
type Waypoint = Parameters<Core["_getSegmentStyle"]>[0];

/** Within a creature's speed, within twice that, and beyond. */
const COLOURS = [0x33bc4e, 0xf1d836, 0xe72124];

/** Colours the path of a dragged token by its speed after statuses, conditions and armor. */
export function registerRuler(): void {
  class SpeedRuler extends foundry.canvas.placeables.tokens.TokenRuler {
    protected override _getSegmentStyle(waypoint: Waypoint) {
      return this.#coloured(super._getSegmentStyle(waypoint), waypoint);
    }

    protected override _getGridHighlightStyle(...given: Parameters<Core["_getGridHighlightStyle"]>) {
      return this.#coloured(super._getGridHighlightStyle(...given), given[0]);
    }

    /** Other users see the ruler too. Only an owner sees the colours, which would reveal an enemy's speed. */
    #coloured<Style extends object>(style: Style, { measurement, actionConfig }: Waypoint): Style {
      const { actor, isOwner, document } = this.token;
      if (!actor || !isCreature(actor) || !isOwner || actionConfig.teleport) return style;
      const feet = inFeet(measurement.cost, document.parent?.grid.units ?? "");
      const spent = speedsSpent(feet, actor.system.derived.speed.total);
      return { ...style, color: COLOURS[spent - 1] ?? COLOURS.at(-1) };
    }
  }
  CONFIG.Token.rulerClass = SpeedRuler;
}
