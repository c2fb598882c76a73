import { fires } from "../../../src/rules/supplies.ts";
import { sum } from "../../../src/rules/tables.ts";
import { asMoney } from "../../../src/rules/trade.ts";
import { dealLot, dealMoney, isFallen, type Lot, lotsOf } from "../../inventory/loot.ts";
import { listed, t } from "../../utils/i18n.ts";
import { nameOf, party } from "../../utils/lookup.ts";
import { attempt, notify, Refusal, showProgress } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";

type Creature = Actor.Implementation;

const MONEY = "money";
const EVENLY = "evenly";

const moneyOf = (fallen: readonly Creature[]) => asMoney(sum(fallen.map(({ system }) => system.money)));

const hasLoot = (fallen: readonly Creature[]) =>
  party().length > 0 && (moneyOf(fallen) > 0 || lotsOf(fallen).length > 0);

/** Rounds are first offered to someone who can fire them. */
function firerOf({ pieces: [piece] }: Lot): Creature | undefined {
  const rounds = piece instanceof Item.implementation && piece.is("ammunition") && piece.system;
  return party().find(({ items }) => rounds && items.some((item) => item.is("weapon") && fires(item.system, rounds)));
}

/** Deals out what the fallen carry. What is left stays on them. */
export class Loot extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-loot"],
    position: { width: 480, left: 40 },
    window: { title: "ARMOR_GRADE.Loot.title", icon: "fa-solid fa-sack-dollar" },
  };

  static override PARTS = { page: { template: templatePath("campaign/loot"), scrollable: [".ag-lines"] } };

  readonly #creatures: readonly Creature[];
  /** Each lot's receiver, by UUID. */
  readonly #takers = new Map([[MONEY, EVENLY]]);

  private constructor(creatures: readonly Creature[]) {
    super();
    this.#creatures = creatures;
  }

  /** Resolves to false if none of these has fallen with anything to take. */
  static async open(creatures: readonly Creature[]): Promise<boolean> {
    const fallen = [...new Set(creatures)].filter(isFallen);
    return hasLoot(fallen) && Boolean(await new Loot(fallen).render({ force: true }));
  }

  protected override get key(): string {
    return `loot ${this.#creatures.map(({ uuid }) => uuid).join()}`;
  }

  get #fallen(): Creature[] {
    return this.#creatures.filter(isFallen);
  }

  #takerOf(lot: Lot): string {
    return this.#takers.get(lot.key) ?? firerOf(lot)?.uuid ?? "";
  }

  protected override onChange(input: HTMLInputElement): void {
    const keys = input.name === "all" ? lotsOf(this.#fallen).map(({ key }) => key) : [this.uuidAt(input)];
    for (const key of keys) this.#takers.set(key, input.value);
  }

  protected override async onPress(): Promise<void> {
    const named = (uuid?: string) => party().filter((actor) => uuid === EVENLY || actor.uuid === uuid);
    const dealt = lotsOf(this.#fallen).flatMap((lot) => named(this.#takerOf(lot)).map((taker) => ({ lot, taker })));
    const paid = moneyOf(this.#fallen) > 0 ? named(this.#takers.get(MONEY)) : [];
    if (dealt.length + paid.length === 0) throw new Refusal("nothingDealt");
    if (paid.length > 0) await dealMoney(this.#fallen, paid);
    const progress = showProgress(t("Loot.dealing"));
    try {
      for (const [index, { lot, taker }] of dealt.entries()) {
        progress(index / dealt.length);
        await dealLot(lot, taker);
      }
    } finally {
      progress(1);
    }
    notify(
      "info",
      t("Loot.dealt", { names: listed([...new Set([...paid, ...dealt.map(({ taker }) => taker)])].map(nameOf)) }),
    );
    await this.close();
  }

  protected override async _prepareContext() {
    const fallen = this.#fallen;
    const takers = party().map(({ uuid, name }) => ({ value: uuid, label: name }));
    return {
      from: t("Loot.from", { count: fallen.length }),
      takers,
      money: moneyOf(fallen) > 0 && {
        amount: moneyOf(fallen),
        taker: this.#takers.get(MONEY),
        takers: [{ value: EVENLY, label: t("Loot.evenly") }, ...takers],
      },
      lots: lotsOf(fallen).map((lot) => ({ ...lot, taker: this.#takerOf(lot) })),
    };
  }
}

/** Only the tab that ends a combat hears the first hook. */
export function offerLoot(): void {
  const ending = new WeakMap<Combat.Implementation, Creature[]>();
  Hooks.on(
    "preDeleteCombat",
    (combat) =>
      void ending.set(
        combat,
        combat.combatants.contents.flatMap(({ actor }) => actor ?? []),
      ),
  );
  Hooks.on("deleteCombat", (combat) => attempt(() => Loot.open(ending.get(combat) ?? [])));
}
