import { heatCells } from "../../../src/odds/heat-map.ts";
import { MOST_HEALTH } from "../../../src/odds/odds.ts";
import { MODES } from "../../../src/rules/d20.ts";
import { addDirectoryButton } from "../../utils/buttons.ts";
import { choicesOf, t } from "../../utils/i18n.ts";
import { inSlices, Latest, watchWorld } from "../../utils/live.ts";
import { attempt, notify } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { loadPartials, SYSTEM_ID, templatePath } from "../../utils/system.ts";
import { FormApp } from "../form-app.ts";
import { type Assumptions, Bench, isWeapon } from "./bench.ts";
import { cellKey, type HeatMap, mapContext, type Measure, MEASURES } from "./map.ts";
import { plotContext } from "./plot.ts";

const ICON = "fa-solid fa-flask";
const WIELDERS = ["character", "npc"] as const;

async function compendiumWeapons() {
  const pack = game.packs.get(`${SYSTEM_ID}.weapons`);
  const documents: unknown[] = pack?.visible ? await pack.getDocuments() : [];
  const weapons = documents.flatMap((item) => (item instanceof Item.implementation && isWeapon(item) ? [item] : []));
  return weapons.sort((one, other) => one.name.localeCompare(other.name));
}

/** The cells are one group of radio buttons, in which a browser takes Down for the next in the row. */
function moveInMap(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest<HTMLTableCellElement>(".ag-lab-map td");
  if (!cell || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  const row = cell.parentElement?.[event.key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling"];
  const input = row?.children[cell.cellIndex]?.querySelector("input");
  input?.focus();
  input?.click();
}

const WIDTH = 1020;
const MARGIN = 8;

/** Just left of the list that gear is dragged from. */
function clearOfSidebar() {
  const edge = (ui.items?.element?.getBoundingClientRect().left || window.innerWidth) - MARGIN;
  const width = Math.min(WIDTH, edge - MARGIN);
  return { left: edge - width, width };
}

/** Every weapon against every armor, and the damage of one pair in full. */
class ArmorLab extends FormApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-lab",
    classes: ["ag-lab"],
    position: { height: 660 },
    window: { title: "ARMOR_GRADE.Lab.title", icon: ICON, resizable: true },
    actions: { remove: ArmorLab.#remove, load: ArmorLab.#load, clear: ArmorLab.#clear },
  };

  static override PARTS = {
    controls: { template: templatePath("lab/controls") },
    map: { template: templatePath("lab/map"), scrollable: [".ag-lab-scroll"] },
    plot: { template: templatePath("lab/plot") },
  };

  readonly #bench = new Bench();
  readonly #latest = new Latest();
  #assumed: Assumptions = { mode: "normal", byCharacter: true, abilityModifier: 3, health: 20 };
  #measure: Measure = "mean";
  #map: HeatMap | null = null;
  /** What the map was worked out from, so that a change elsewhere in the world costs nothing. */
  #basis = "";
  #chosen = "";
  #stopWatching = () => {};

  static #remove(this: ArmorLab, _event: Event, button: HTMLElement): void {
    this.#bench.remove(button.dataset.key ?? "");
    attempt(() => this.#work());
  }

  static #load(this: ArmorLab): void {
    attempt(async () => this.#add(await compendiumWeapons()));
  }

  static #clear(this: ArmorLab): void {
    this.#bench.clear();
    attempt(() => this.#work());
  }

  async #add(pieces: readonly (Actor.Implementation | Item.Implementation)[]): Promise<void> {
    for (const piece of pieces) {
      const rebuff = this.#bench.add(piece);
      if (!rebuff) continue;
      notify("warn", t(`Lab.Refused.${rebuff}`, { name: piece.name }));
      break;
    }
    await this.#work();
  }

  async #drop(event: DragEvent): Promise<void> {
    const data: object = Object(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
    const piece: unknown = "uuid" in data && typeof data.uuid === "string" ? await fromUuid(data.uuid) : null;
    if (!(piece instanceof Actor.implementation || piece instanceof Item.implementation))
      return notify("warn", t("Lab.Refused.notGear"));
    await this.#add([piece]);
    const buttons = this.rendered ? [...this.element.querySelectorAll<HTMLElement>(".ag-lab-remove")] : [];
    const heading = buttons.find(({ dataset }) => dataset.key?.endsWith(piece.uuid))?.closest("th");
    heading?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async #work(): Promise<void> {
    const [rows, columns, rules] = [this.#bench.rows(this.#assumed), this.#bench.columns(this.#assumed), houseRules()];
    const basis = JSON.stringify([rows, columns, rules]);
    if (!this.rendered || basis === this.#basis) return;
    this.#basis = basis;
    const work = heatCells(
      rows.map(({ attack }) => attack),
      columns.map(({ target }) => target),
      rules,
    );
    const cells = await inSlices(work, this.#latest.begin(), (done) => {
      this.element.querySelector("progress")?.setAttribute("value", String(done / rows.length / columns.length));
    });
    if (!cells) return;
    this.#map = { rows, columns, cells };
    await this.render({ parts: ["map", "plot"] });
  }

  /** Enter in a field, like any change to one, works the map out again. */
  protected async accept(): Promise<void> {
    this.#assumed = {
      mode: this.choice("mode", MODES) ?? "normal",
      byCharacter: this.choice("wielder", WIELDERS) !== "npc",
      abilityModifier: this.whole("ability", "Lab.ability", -20, 20),
      health: this.whole("health", "Lab.health", 1, MOST_HEALTH),
    };
    await this.#work();
  }

  #change({ name, value }: HTMLInputElement): Promise<unknown> {
    if (name === "cell") this.#chosen = value;
    else if (name === "measure") this.#measure = this.choice("measure", MEASURES) ?? "mean";
    else return this.accept();
    return this.render({ parts: [name === "cell" ? "plot" : "map"] });
  }

  protected override async _prepareContext() {
    await loadPartials();
    const { rows = [], columns = [] } = this.#map ?? {};
    const pairs = rows.flatMap((row) => columns.map((column) => [row, column] as const));
    const pair = pairs.find((one) => cellKey(...one) === this.#chosen) ?? pairs[0];
    return {
      assumed: { ...this.#assumed, wielder: this.#assumed.byCharacter ? "character" : "npc", measure: this.#measure },
      measures: choicesOf(MEASURES, "Lab.Measure"),
      modes: choicesOf(MODES, "Mode"),
      wielders: choicesOf(WIELDERS, "Lab.Wielder"),
      map: this.#map && mapContext(this.#map, this.#measure, pair ? cellKey(...pair) : ""),
      plot: pair && plotContext(...pair),
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) => attempt(() => this.#change(target as HTMLInputElement)));
    this.element.addEventListener("keydown", moveInMap);
    const drop = (event: DragEvent) => attempt(() => this.#drop(event));
    new foundry.applications.ux.DragDrop.implementation({ callbacks: { drop } }).bind(this.element);
    this.#stopWatching = watchWorld(() => this.#work());
  }

  /** It keeps what was put in, but not what it showed, which the user may since have lost leave to see. */
  protected override _onClose(): void {
    this.#stopWatching();
    this.#latest.end();
    [this.#map, this.#basis] = [null, ""];
  }

  /** With no weapons in it, it starts with the user's character's and the common ones on sale in the compendium. */
  async open(): Promise<void> {
    await this.render({ force: true, position: clearOfSidebar() });
    if (this.#bench.rows(this.#assumed).length > 0) return this.#work();
    const common = (await compendiumWeapons()).filter(({ system }) => system.rarity === "common" && system.price > 0);
    await this.#add([...(game.user.character?.items.contents.filter(isWeapon) ?? []), ...common]);
  }
}

export function registerLab(): void {
  let lab: ArmorLab | undefined;
  addDirectoryButton("renderItemDirectory", {
    label: "Lab.title",
    icon: ICON,
    run: () => (lab ??= new ArmorLab()).open(),
  });
}
