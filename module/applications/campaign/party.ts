import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { STATUSES } from "../../../src/rules/statuses.ts";
import { cardTargetOf } from "../../attack/targets.ts";
import { attacksLeft } from "../../attack/supplies.ts";
import { rest } from "../../cards/rest.ts";
import { giveLevels, levelsOwed, withdrawLevel } from "../../characters/levels.ts";
import { Library } from "../../characters/library.ts";
import { makeTransfer } from "../../inventory/transfer.ts";
import { addDirectoryButton } from "../../utils/buttons.ts";
import { lifeLabel, tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { readMoney } from "../../utils/input.ts";
import { allies, findActor, nameOf, party, requireActor } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { CheckDialog } from "../check-dialog.ts";
import { LiveApp } from "../live-app.ts";
import { Loot } from "./loot.ts";

type Character = Actor.Implementation;

const ICON = "fa-solid fa-people-group";

/** A weapon with rounds for this many attacks or fewer is running low. */
const FEW_ATTACKS = 5;

const members = () => [...party(), ...allies()];

function shortagesOf({ items }: Character) {
  return items.contents.flatMap((item) => {
    const left = item.is("weapon") ? attacksLeft(item) : null;
    return left !== null && left <= FEW_ATTACKS ? [tag(t("Party.low", { name: item.name, left }), "fire")] : [];
  });
}

function rowOf(actor: Character) {
  const { health, defense, stacks, conditions, level, money, down, life } = actor.system;
  const statuses = STATUSES.filter((status) => stacks[status] > 0).map((status) =>
    tag(`${t(`Status.${status}`)} ${stacks[status]}`, status),
  );
  const others = CONDITIONS.filter((id) => conditions.has(id)).map((id) => tag(t(`Status.${id}`)));
  const owed = levelsOwed(actor);
  return {
    uuid: actor.uuid,
    name: nameOf(actor),
    img: actor.img,
    health,
    defense,
    level: actor.system.isCharacter ? level : t("Creature.FIELDS.ally.label"),
    money,
    owed: owed > 0 && t(owed > 1 ? "Party.owed" : "Party.choosing", { count: owed }),
    state: { tags: [...(down ? [tag(lifeLabel(life), "fire")] : []), ...statuses, ...others, ...shortagesOf(actor)] },
    wards: { tags: defense.wards.map((ward) => tag(t(`DamageType.${ward}`), ward)) },
  };
}

/** The players' characters and their allies at a glance, and what a GM does for all of them at once. */
class PartyPage extends LiveApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-party",
    classes: ["ag-party"],
    position: { width: 820, left: 60 },
    window: { title: "ARMOR_GRADE.Party.title", icon: ICON },
    actions: {
      open: LiveApp.action(PartyPage.#open),
      short: LiveApp.action(PartyPage.#restShort),
      long: LiveApp.action(PartyPage.#restLong),
      check: LiveApp.action(PartyPage.#askForCheck),
      level: LiveApp.action(PartyPage.#giveLevels),
      withdraw: LiveApp.action(PartyPage.#withdrawLevel),
      money: LiveApp.action(PartyPage.#giveMoney),
      loot: LiveApp.action(PartyPage.#loot),
    },
  };

  static override PARTS = { page: { template: templatePath("campaign/party"), scrollable: [".ag-members"] } };

  /** The ticks that the GM has changed, by UUID. */
  readonly #ticks = new Map<string, boolean>();

  /** A hidden ally starts unticked, since a card for the party would give it away. */
  #isTicked(actor: Character): boolean {
    return this.#ticks.get(actor.uuid) ?? (actor.system.isCharacter || !cardTargetOf(actor).hidden);
  }

  get #ticked(): Character[] {
    const ticked = members().filter((actor) => this.#isTicked(actor));
    if (ticked.length === 0) throw new Refusal("noneTicked");
    return ticked;
  }

  protected override onChange(input: HTMLInputElement): void {
    this.#ticks.set(this.uuidAt(input), input.checked);
  }

  static #open(this: PartyPage, button: HTMLElement): unknown {
    return findActor(this.uuidAt(button))?.sheet?.render(true);
  }

  static #restShort(this: PartyPage): Promise<void> {
    return rest(this.#ticked, "short");
  }

  static #restLong(this: PartyPage): Promise<void> {
    return rest(this.#ticked, "long");
  }

  static #askForCheck(this: PartyPage): unknown {
    return new CheckDialog(this.#ticked).render({ force: true });
  }

  /** Reads the field beside the button, since the window may have closed while an earlier payment was awaited. */
  static async #giveMoney(this: PartyPage, button: HTMLElement): Promise<void> {
    const typed = button.parentElement?.querySelector<HTMLInputElement>("[name=money]")?.value ?? "";
    const amount = readMoney(typed, t("Creature.FIELDS.money.label"));
    if (amount === 0) throw new Refusal("noAmount");
    await makeTransfer({ reason: "pay", payments: this.#ticked.map((actor) => [actor, amount]) });
  }

  static async #giveLevels(this: PartyPage): Promise<void> {
    await giveLevels(
      this.#ticked.filter(({ system }) => system.isCharacter),
      await Library.open(),
    );
  }

  static #withdrawLevel(this: PartyPage, button: HTMLElement): Promise<void> {
    return withdrawLevel(requireActor(this.uuidAt(button)));
  }

  static async #loot(this: PartyPage): Promise<void> {
    const onScene = canvas.scene?.tokens.contents.flatMap(({ actor }) => actor ?? []) ?? [];
    if (!(await Loot.open(onScene))) throw new Refusal("noLoot");
  }

  protected override async _prepareContext() {
    return { members: members().map((actor) => ({ ...rowOf(actor), ticked: this.#isTicked(actor) })) };
  }
}

export function registerParty(): void {
  const run = () => new PartyPage().render({ force: true });
  addDirectoryButton("renderActorDirectory", { label: "Party.title", icon: ICON, run, gmOnly: true });
}
