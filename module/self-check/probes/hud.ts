import { type Batch, eventually, present, same } from "../check.ts";
import type { Sandbox } from "../sandbox.ts";

/** The events of a real click, in a browser's order. */
function click(control: Element, button: 0 | 2): void {
  for (const type of button === 0 ? ["click"] : ["contextmenu", "auxclick"]) {
    control.dispatchEvent(new MouseEvent(type, { button, bubbles: true, cancelable: true }));
  }
}

async function hudIn(sandbox: Sandbox) {
  await sandbox.visit();
  const layerHud = present(canvas.tokens?.hud, "TokenHUD");
  // The installed types leave `bind` out.
  const hud = layerHud as typeof layerHud & { bind(token: object): Promise<void> };
  sandbox.defer(() => hud.close());
  return hud;
}

export const HUD_PROBES: Batch = {
  async hudButton(sandbox) {
    const { token } = await sandbox.token();
    const hud = await hudIn(sandbox);
    await hud.bind(present(token.object, "Token"));
    click(present(hud.element.querySelector(".ag-hud-hazard"), ".ag-hud-hazard"), 0);
    const dialogs = () =>
      [...foundry.applications.instances.values()].filter(({ element }) => element?.matches(".ag-hazard-dialog"));
    sandbox.defer(() => dialogs().at(-1)?.close());
    await eventually(() => dialogs().length > 0, true);
  },

  async hudClicks(sandbox) {
    const { actor, token } = await sandbox.token();
    const hud = await hudIn(sandbox);
    const press = async (status: string, button: 0 | 2) => {
      await hud.bind(present(token.object, "Token"));
      const selector = `.effect-control[data-status-id=${status}]`;
      click(present(hud.element.querySelector(selector), selector), button);
    };

    // Core handles a click on a condition. The system handles a click on a status that stacks.
    const asked: unknown[] = [];
    const toggle = (status: string, options?: { overlay?: boolean }) => asked.push([status, Boolean(options?.overlay)]);
    await sandbox.swapping(actor, "toggleStatusEffect", toggle, async () => {
      await press("frightened", 0);
      await press("frightened", 2);
      for (const [button, stacks] of [
        [0, 1],
        [0, 2],
        [2, 1],
      ] as const) {
        await press("chilled", button);
        await eventually(() => actor.system.stacks.chilled, stacks);
      }
    });
    same(asked, [
      ["frightened", false],
      ["frightened", true],
    ]);
  },

  async barClamped(sandbox) {
    const actor = await sandbox.actor();
    const asked: unknown[] = [];
    const update = (data: object) =>
      asked.push(foundry.utils.getProperty(foundry.utils.expandObject(data), "system.health.value"));
    await actor.update({ system: { health: { value: 10 } } });
    // The system overrides `modifyTokenAttribute` to use the ledger, so core's version is called directly.
    await sandbox.swapping(actor, "update", update, async () => {
      for (const by of [99, -99]) await Actor.prototype.modifyTokenAttribute.call(actor, "health", by, true, true);
    });
    same(asked, [20, 0]);
  },
};
