import { tableOf } from "../../../src/rules/tables.ts";
import { selectedWith } from "../../attack/wielders.ts";
import { giveFeature } from "../../characters/features.ts";
import { chosenRank, knownFeatures, rankOptions } from "../../characters/rank-list.ts";
import { setRank } from "../../characters/ranks.ts";
import { isRank, rankOf, takesRank } from "../../data/ranks.ts";
import { give } from "../../inventory/give.ts";
import { isForFriend } from "../../inventory/hand-over.ts";
import { fitToWorn, takeOut } from "../../inventory/mods.ts";
import { t } from "../../utils/i18n.ts";
import { attempt } from "../../utils/notices.ts";
import { equip, findGear, readGearDrag } from "../drops.ts";
import { giveEffect } from "../give-effect.ts";
import { bindWeaponTooltips } from "../odds/tooltip.ts";
import { actionsOf, SHARED_ACTIONS } from "./actions.ts";
import { CREATURE_ACTIONS, saveCreatureField } from "./creature-actions.ts";
import { creatureView } from "./creature-view.ts";
import { controlOf, type Input, proseOf } from "./fields.ts";
import { loadSheetPartials, PANELS, part } from "./parts.ts";
import { SheetMixin } from "./sheet-mixin.ts";

type Core = foundry.applications.sheets.ActorSheetV2;
type Context = foundry.applications.sheets.ActorSheetV2.RenderContext;
type Parts = Record<string, ReturnType<typeof part>>;

/** Whether a drop is on the Combat tab's suit, or on the worn suit's row among the gear. */
function isOnArmor({ target }: DragEvent): boolean {
  return Boolean((target as Element).closest(".ag-armor, .ag-worn"));
}

const save = async (actor: Actor.Implementation, input: Input) =>
  input.name === "rank" ? setRank(actor, await chosenRank(input.value)) : saveCreatureField(actor, input);

export abstract class CreatureSheet extends SheetMixin(foundry.applications.sheets.ActorSheetV2, save) {
  static override DEFAULT_OPTIONS: object = {
    classes: ["ag-creature"],
    actions: actionsOf({ ...SHARED_ACTIONS, ...CREATURE_ACTIONS }),
  };

  protected abstract fullParts(): Parts;

  /** What those parts draw. */
  protected fullView(): object | Promise<object> {
    return creatureView(this.actor);
  }

  /** A user's permission may change while the sheet is open, so a part that they may not see is drawn empty. */
  protected _configureRenderParts(): Parts {
    const full = this.fullParts();
    const hidden = () => part("creature/hidden");
    if (!this.actor.limited) return { ...full, limited: hidden() };
    return { ...tableOf(Object.keys(full), hidden), limited: part("creature/limited") };
  }

  protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>): Promise<Context> {
    const { actor } = this;
    await loadSheetPartials();
    const appearance = await proseOf(actor, "system.appearance", t("Creature.FIELDS.appearance.label"));
    const view = { appearance, ...(!actor.limited && (await this.fullView())) };
    return { ...(await super._prepareContext(...given)), ...view };
  }

  protected async _preparePartContext(panel: string, context: Context): Promise<object> {
    const active = this.tabGroups.primary === panel;
    return { ...context, panel: { id: panel, active, body: `ag-panel-${panel}` } };
  }

  protected override async _onFirstRender(...given: Parameters<Core["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...given);
    if (this.actor.limited) this.setPosition({ width: 360, height: "auto" });
  }

  protected override async _onRender(...given: Parameters<Core["_onRender"]>): Promise<void> {
    await super._onRender(...given);
    if (this.isEditable)
      bindWeaponTooltips(this.element, { itemOf: (id) => this.actor.items.get(id), attackersOf: selectedWith });
  }

  /** A drop that is not allowed is refused with the reason, not ignored. */
  protected override _canDragDrop(): boolean {
    return true;
  }

  protected override async _onDropItem(event: DragEvent, item: Item.Implementation) {
    const { actor } = this;
    if ((event.target as Element).closest("prose-mirror[open]")) return null;
    const own = item.actor?.uuid === actor.uuid;
    const firstSuit = item.type === "armor" && !own && !actor.system.armor;
    if (
      firstSuit ||
      (isRank(item) && !own) ||
      isForFriend(item, actor) ||
      (item.is("armor", "mod") && isOnArmor(event))
    )
      attempt(() => equip(item, actor));
    else if (!own) attempt(() => (item.is("feature") ? giveFeature(item, actor) : give(item, actor)));
    else if (this.isEditable && !isOnArmor(event)) return super._onDropItem(event, item);
    return null;
  }

  protected override async _onDropActiveEffect(_event: DragEvent, effect: ActiveEffect.Implementation) {
    attempt(() => giveEffect(effect, this.actor));
    return null;
  }

  /** Core handles only drops of documents, and a fitted mod is not a document. */
  protected override async _onDrop(event: DragEvent): Promise<void> {
    const drag = readGearDrag(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
    if (drag?.type !== "FittedMod" || this.actor.system.isObject) return super._onDrop(event);
    const place = isOnArmor(event) ? fitToWorn : takeOut;
    attempt(async () => {
      const fitted = await findGear(drag);
      if (!(fitted instanceof Item.implementation)) await place(fitted, this.actor);
    });
  }
}

export class CharacterSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = { classes: ["ag-character"], position: { width: 600, height: 660 } };

  static override TABS = {
    primary: { tabs: PANELS.map((id) => ({ id })), initial: "combat", labelPrefix: "ARMOR_GRADE.Sheet.Tab" },
  };

  protected fullParts(): Parts {
    const panels = tableOf(PANELS, () => part("creature/tab"));
    return { rail: part("creature/rail"), header: part("creature/header"), tabs: part("creature/tabs"), ...panels };
  }
}

/** A stat block: all that a fight needs on top, and the rest folded beneath it. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = { classes: ["ag-npc"], position: { width: 600, height: 620 } };

  /** A boss has many powers, and its sheet is wide enough to give each one line. */
  protected override _initializeApplicationOptions(
    given: Parameters<CreatureSheet["_initializeApplicationOptions"]>[0],
  ) {
    const options = super._initializeApplicationOptions(given);
    const isBoss = foundry.utils.getProperty(given, "document.system.boss") === true;
    return isBoss ? { ...options, position: { ...options.position, width: 800, height: 680 } } : options;
  }

  protected override async fullView(): Promise<object> {
    const { actor } = this;
    // The sheet is still drawn if the compendia cannot be loaded.
    const offered = game.user.isGM && takesRank(actor) ? await knownFeatures("rank").catch(() => []) : [];
    return {
      ...(await super.fullView()),
      roles: [controlOf(actor, "boss"), controlOf(actor, "ally")],
      ranks: game.user.isGM && takesRank(actor) && rankOptions(offered, rankOf(actor)),
    };
  }

  protected fullParts(): Parts {
    const folds = tableOf(["traits", "features", "gear", "skills", "effects", "notes"], () => part("creature/fold"));
    return {
      rail: part("creature/rail"),
      header: part("creature/header"),
      combat: part("creature/section"),
      ...folds,
    };
  }
}
