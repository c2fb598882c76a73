import { openingWorld } from "../opening-world.ts";
import { Server } from "../server/server.ts";
import { fixedId } from "../shared/default-world.ts";
import type { Fault } from "../shared/protocol.ts";
import { seededRandom } from "../shared/random.ts";
import { packPath, SYSTEM_PATH, systemChannel } from "../shared/system.ts";
import { readText, Seat } from "./seat.ts";

const address = new URL(location.href);
const switches = document.querySelector("form")!;
const status = document.getElementById("status")!;

const choice = (name: string) => switches.elements.namedItem(name) as RadioNodeList;

const seats = {
  player: new Seat("player", fixedId("player"), "The player's seat"),
  gm: new Seat("gm", fixedId("gm"), "The GM's seat"),
};

/** What the browser tests, and anyone at the console, can reach. */
const practice = { seats, errors: [] as Fault[], server: null as Server<Seat> | null, ready: Promise.resolve() };
export type Practice = typeof practice;

function report(fault: Fault): void {
  practice.errors.push(fault);
  console.error(`[${fault.tab}] ${fault.message}`);
}

/** Both seats stay connected, and keep their layout while they are out of sight. */
function showChoices(): void {
  const [chosen, theme] = [choice("seat").value, `theme-${choice("theme").value}`];
  document.body.className = theme;
  for (const advice of document.querySelectorAll<HTMLElement>(".advice")) advice.hidden = advice.dataset.for !== chosen;
  for (const { name, frame } of Object.values(seats)) {
    frame.classList.toggle("away", name !== chosen);
    frame.contentDocument?.body?.setAttribute("class", theme);
  }
}

/** The sheet takes the left of the board, and the tokens move into what remains. */
async function openCharacter({ game, window }: Seat): Promise<void> {
  const { sheet } = game.user.character;
  if (!sheet) return;
  await sheet.render({ force: true, position: { left: 16, top: 16 } });
  const height = Math.min(sheet.element.offsetHeight, window.innerHeight - 90);
  sheet.setPosition({ left: 16, top: 16, height });
  window.canvas._centreTokens(sheet.element.offsetWidth + 16);
}

async function start(): Promise<void> {
  const readJson = async (path: string) => JSON.parse(await readText(path));
  const seed = address.searchParams.get("seed") ?? String(Math.random());
  const [world, manifest] = await Promise.all([
    openingWorld((name) => readJson(packPath(name))),
    readJson(`${SYSTEM_PATH}/system.json`),
  ]);
  const random = seededRandom(`${seed} server`);
  const server = new Server<Seat>({ world, channel: systemChannel(manifest), random, now: Date.now, report });
  const room = { generation: choice("v").value === "13" ? 13 : 14, seed, server, report } as const;
  practice.server = server;
  await Promise.all([seats.gm, seats.player].map((seat) => seat.start(status.parentElement!, room)));
  showChoices();
  await openCharacter(seats.player);
  status.remove();
}

for (const [name, usual] of Object.entries({ seat: "player", v: "14", theme: "dark" })) {
  choice(name).value = usual;
  choice(name).value = address.searchParams.get(name) ?? usual;
}

switches.addEventListener("change", ({ target }) => {
  const { name, value } = target as HTMLInputElement;
  address.searchParams.set(name, value);
  history.replaceState(null, "", address);
  if (name === "v") location.reload();
  else showChoices();
});
document.getElementById("reset")!.addEventListener("click", () => location.reload());

showChoices();
practice.ready = start();
practice.ready.catch((error: Error) => (status.textContent = `The table could not be set. ${error.message}`));
Object.assign(window, { practice });
