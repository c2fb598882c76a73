/** Tells a GM, on an NPC's stat block, whom it suits. The code that checks and measures this is fetched when needed. */
import { attempt } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";

type Creature = Actor.Implementation;

/** The creatures that this tab is measuring. */
const measuring = new Set<Creature>();

/** As stored, and so not to be trusted. */
export const storedSuits = ({ flags }: Creature): unknown => foundry.utils.getProperty(flags, `${SYSTEM_ID}.suits`);

export async function suitsView(actor: Creature) {
  if (!game.user.isGM || actor.type !== "npc") return null;
  const read = async () => (await import("./figure.ts")).figureOf(actor);
  // The sheet is still drawn if the figure cannot be checked. Measuring it again gives the cause.
  const figure = storedSuits(actor) ? await read().catch(() => null) : null;
  return { figure, isMeasuring: measuring.has(actor) };
}

async function measure(actor: Creature): Promise<void> {
  if (measuring.has(actor)) return;
  measuring.add(actor);
  actor.render();
  try {
    await (await import("./measure.ts")).measureActor(actor);
  } finally {
    measuring.delete(actor);
    actor.render();
  }
}

export function registerSuits(): void {
  Hooks.on("renderActorSheetV2", ({ document: actor }, element) => {
    const button = element.querySelector<HTMLElement>(".ag-suits button");
    if (button) button.onclick = () => attempt(() => measure(actor));
  });
}
