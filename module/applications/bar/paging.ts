/** The arrows that show and reach the tiles for which the action bar has no room. */

/** A tile that is cut by no more than this many pixels counts as whole. */
const SLACK = 2;

const tilesIn = (bar: HTMLElement) => bar.querySelector<HTMLElement>(".ag-bar-tiles");

/** The tiles that are not wholly in view on one side, the nearest first. */
function beyond(strip: HTMLElement, side: string | undefined): HTMLElement[] {
  const tiles = [...strip.querySelectorAll<HTMLElement>(".ag-tile")];
  const { scrollLeft, clientWidth } = strip;
  return side === "left"
    ? tiles.filter(({ offsetLeft }) => offsetLeft < scrollLeft - SLACK).reverse()
    : tiles.filter(({ offsetLeft, offsetWidth }) => offsetLeft + offsetWidth > scrollLeft + clientWidth + SLACK);
}

/** Shows the arrows if the tiles do not fit, each with the number of tiles that lie its way. */
export function markArrows(bar: HTMLElement): void {
  const strip = tilesIn(bar);
  const arrows = bar.querySelector<HTMLElement>(".ag-bar-arrows");
  if (!strip?.parentElement || !arrows) return;
  arrows.hidden = !(strip.scrollWidth > strip.parentElement.clientWidth + SLACK);
  for (const arrow of arrows.querySelectorAll("button")) {
    const { length } = beyond(strip, arrow.dataset.key);
    arrow.disabled = length === 0;
    arrow.dataset.count = length > 0 ? String(length) : "";
  }
}

/** Brings the next tiles on one side into view. */
export function turnPage(bar: HTMLElement, side: string | undefined): void {
  const strip = tilesIn(bar);
  const [next] = strip ? beyond(strip, side) : [];
  if (!strip || !next) return;
  strip.scrollLeft = side === "left" ? next.offsetLeft + next.offsetWidth - strip.clientWidth : next.offsetLeft;
}

/** How far the tiles were last scrolled, and whose they were. */
let scrolled = { owner: "", left: 0 };

/** Call this after each render. The tiles of the same `owner` stay where they were scrolled to. */
export function bindPaging(bar: HTMLElement, owner: string): void {
  const strip = tilesIn(bar);
  if (!strip) return;
  if (scrolled.owner !== owner) scrolled = { owner, left: 0 };
  // The arrows take room from the tiles, and so change how far those can scroll.
  markArrows(bar);
  strip.scrollLeft = scrolled.left;
  markArrows(bar);
  strip.addEventListener("scroll", () => {
    if (strip.isConnected) scrolled = { owner, left: strip.scrollLeft };
    markArrows(bar);
  });
  // A mouse's wheel has no sideways turn.
  strip.addEventListener("wheel", ({ deltaY }) => (strip.scrollLeft += deltaY), { passive: true });
}
