/** Prices, and the currencies that they name. A world has one currency, so a sheet with several needs their rates. */
import { numberOf, spelling } from "./cells.ts";
import { Fault } from "./refusal.ts";
import { Row } from "./row.ts";

/** The names of one currency, its usual one first. */
const SYNONYMS = [
  ["gp", "g", "gold", "gold piece", "gold pieces"],
  ["sp", "silver", "silver piece", "silver pieces"],
  ["cp", "copper", "copper piece", "copper pieces"],
  ["pp", "platinum"],
  ["ep", "electrum"],
  ["cr", "credit", "credits", "creds"],
  ["$", "usd", "dollar", "dollars"],
  ["€", "eur", "euro", "euros"],
  ["caps", "cap"],
  ["coins", "coin"],
];

/** The coins of the best-known game, in copper. They are only offered as an answer. */
const COINS: Record<string, number> = { cp: 1, sp: 10, ep: 50, gp: 100, pp: 1000 };

function currencyNamed(text: string): string {
  const name = text.toLowerCase().replace(/\.$/, "").trim();
  return SYNONYMS.find((names) => names.includes(name))?.[0] ?? name;
}

export const isCurrency = (text: string) =>
  /^\p{Sc}$/u.test(text) || SYNONYMS.some(([name]) => name === currencyNamed(text));

/** Splits `250 gp`, `$1,200` or `5k cr`. A word that multiplies, other than `k`, is no currency. */
function split(text: string) {
  const [, before = "", number = text, thousands, after = ""] =
    /^(\p{Sc}|\p{L}{1,3}\.?\p{Sc}?)?\s*(\P{L}*?\d(?:e[+-]?\d+)?)\s*(k\b)?\s*(\p{Sc}|\p{L}[\p{L} ]{0,20}\.?)?$/iu.exec(
      text.normalize("NFKC"),
    ) ?? [];
  const isMultiplied = /^(m|mil|million|thousand|hundred|bn|billion|dozen)\b/i.test(after);
  return {
    number: isMultiplied ? text : number,
    times: thousands ? 1000 : 1,
    currency: currencyNamed(after || before),
  };
}

export const price = spelling(
  (text, decimalMark) => {
    const { number, times } = split(text);
    const value = numberOf(number, decimalMark) * times;
    if (!(value >= 0 && Number.isFinite(value))) throw new Fault("price", { text });
    return value;
  },
  // A fourth decimal keeps 1.125 from reading as thousands.
  (value) => (/\.\d{3}$/.test(String(value)) ? `${value}0` : value),
);

export const currencyOf = (row: Row) =>
  row.brief("Price") ? split(row.brief("Price")).currency || currencyNamed(row.unit("Price")) : "";

export interface Currencies {
  /** The one that most prices are in. */
  main: string;
  /** The others, each with the rate to offer, if there is a usual one. */
  others: { name: string; usual?: number }[];
}

export function currenciesIn(rows: readonly Row[]): Currencies {
  const counts = new Map<string, number>();
  for (const name of rows.map(currencyOf)) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  const [main = "", ...others] = [...counts].sort(([, one], [, other]) => other - one).map(([name]) => name);
  const usualFor = (name: string) => Number(COINS[name]) / Number(COINS[main]) || undefined;
  return { main, others: others.map((name) => ({ name, usual: usualFor(name) })) };
}
