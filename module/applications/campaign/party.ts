import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { STATUSES } from "../../../src/rules/statuses.ts";
import { sum } from "../../../src/rules/tables.ts";
import { rest } from "../../cards/rest.ts";
import { earnedLevel, giveLevel } from "../../characters/levels.ts";
import { Library } from "../../characters/library.ts";
import { addMoney } from "../../inventory/money.ts";
import { requireUpToDate } from "../../sync/connection.ts";
import { inQueue } from "../../sync/queue.ts";
import { addDirectoryButton } from "../../utils/buttons.ts";
import { lifeLabel, tag } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";
import { readMoney } from "../../utils/input.ts";
import { party } from "../../utils/lookup.ts";
import { notify, Refusal } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { CheckDialog } from "../check-dialog.ts";
import { LiveApp } from "../live-app.ts";
import { Loot } from "./loot.ts";

type Character = Actor.Implementation;

const ICON = "fa-solid fa-people-group";

/** A weapon with rounds for this many attacks or fewer is running low. */
const FEW_ATTACKS = 5;

function shortagesOf({ items }: Character) {
  return items.contents.flatMap((item) => {
    if (!item.is("weapon") || !item.system.needsAmmunition) return [];
    const rounds = sum(item.system.ammunitionChoices.map(({ system }) => system.quantity));
    const left = Math.floor(rounds / item.system.ammo.perAttack);
    return left <= FEW_ATTACKS ? [tag(t("Party.low", { name: item.name, left }), "fire")] : [];
  });
}

function rowOf(actor: Character) {
  const { health, defense, stacks, conditions, level, money, down, life } = actor.system;
  const statuses = STATUSES.filter((status) => stacks[status] > 0).map((status) =>
    tag(`${t(`Status.${status}`)} ${stacks[status]}`, status),
  );
  const others = CONDITIONS.filter((id) => conditions.has(id)).map((id) => tag(t(`Status.${id}`)));
  return {
    uuid: actor.uuid,
    name: actor.name,
    img: actor.img,
    health,
    defense,
    level,
    money,
    choosing: earnedLevel(actor) > level,
    state: { tags: [...(down ? [tag(lifeLabel(life), "fire")] : []), ...statuses, ...others, ...shortagesOf(actor)] },
    wards: { tags: defense.wards.map((ward) => tag(t(`DamageType.${ward}`), ward)) },
  };
}

/** The players' characters at a glance, and what a GM does for all of them at once. */
class PartyPage extends LiveApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-party",
    classes: ["ag-party"],
    position: { width: 820, left: 60 },
    window: { title: "ARMOR_GRADE.Party.title", icon: ICON },
  };

  static override PARTS = { page: { template: templatePath("campaign/party"), scrollable: [".ag-members"] } };

  readonly #unticked = new Set<string>();

  get #ticked(): Character[] {
    const ticked = party().filter(({ uuid }) => !this.#unticked.has(uuid));
    if (ticked.length === 0) throw new Refusal("noneTicked");
    return ticked;
  }

  protected override onChange(input: HTMLInputElement): void {
    this.#unticked[input.checked ? "delete" : "add"](this.uuidAt(input));
  }

  async #giveMoney(): Promise<void> {
    const [ticked, amount] = [this.#ticked, readMoney(this.text("money"), t("Creature.FIELDS.money.label"))];
    requireUpToDate();
    for (const actor of ticked) await inQueue("items", [], () => addMoney(actor, amount));
    notify("info", t("Party.paid", { amount, names: listed(ticked.map(({ name }) => name)) }));
  }

  async #giveLevels(): Promise<void> {
    const [ticked, library] = [this.#ticked, await Library.open()];
    for (const actor of ticked) await giveLevel(actor, library);
  }

  async #loot(): Promise<void> {
    const onScene = canvas.scene?.tokens.contents.flatMap(({ actor }) => actor ?? []) ?? [];
    if (!(await Loot.open(onScene))) throw new Refusal("noLoot");
  }

  protected override onPress(button: HTMLElement): unknown {
    const actions: Record<string, () => unknown> = {
      open: () =>
        party()
          .find(({ uuid }) => uuid === this.uuidAt(button))
          ?.sheet?.render(true),
      short: () => rest(this.#ticked, "short"),
      long: () => rest(this.#ticked, "long"),
      check: () => new CheckDialog(this.#ticked).render({ force: true }),
      level: () => this.#giveLevels(),
      money: () => this.#giveMoney(),
      loot: () => this.#loot(),
    };
    return actions[button.dataset.key ?? ""]?.();
  }

  protected override async _prepareContext() {
    return { members: party().map((actor) => ({ ...rowOf(actor), ticked: !this.#unticked.has(actor.uuid) })) };
  }
}

export function registerParty(): void {
  const run = () => new PartyPage().render({ force: true });
  addDirectoryButton("renderActorDirectory", { label: "Party.title", icon: ICON, run, gmOnly: true });
}
