import { character } from "../character-builder.ts";
import { ARCHETYPES } from "./archetypes.ts";

/** Each is what the builder suggests for its archetype. */
export const CHARACTERS = {
  outrider: character("outrider", ARCHETYPES.outrider, {
    looks: "A long coat, a short gun and a week of road dust.",
    notes: "Use the shotgun on anything lightly armored. Against plate, load flechettes or switch to the Frost Lance.",
  }),
  vanguard: character("vanguard", ARCHETYPES.vanguard, {
    looks: "Dented plate, and a hammer meant for walls.",
    notes:
      "Stand in front, where small dice bounce off you. The maul is for armor, and the machete for everything else. Beware of Direct weapons.",
  }),
  sharpshooter: character("sharpshooter", ARCHETYPES.sharpshooter, {
    looks: "A hood, a wrapped rifle and very little movement.",
    notes: "Keep your distance. Save the AP rounds for heavy armor, and the machine pistol for whatever gets close.",
  }),
  mystic: character("mystic", ARCHETYPES.mystic, {
    looks: "Faded robes, and eyes on something just behind you.",
    notes: "Mind Spike passes unwarded armor and stuns. Machines are immune to it, so give them the Unseen Fist.",
  }),
};
