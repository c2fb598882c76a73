import type { Forecast } from "../../../src/forecast/forecast.ts";
import { sum } from "../../../src/rules/tables.ts";
import { t } from "../../utils/i18n.ts";
import { percent } from "../odds/numbers.ts";

const PLOT = { left: 8, step: 32, width: 28, bottom: 96, height: 78, gap: 12 };

/** Ten bars for the wins, by the tenth of its health that the party lost, and one for the defeats. */
function barsOf({ wins, win }: Forecast) {
  const shares = [...wins, Math.max(0, Math.round((1 - win) * 1e9) / 1e9)];
  return shares.map((share, index) => {
    const isLoss = index === wins.length;
    const x = PLOT.left + index * PLOT.step + Number(isLoss) * PLOT.gap;
    const height = (PLOT.height * share) / Math.max(...shares);
    return {
      x,
      height,
      isLoss,
      y: PLOT.bottom - height,
      width: PLOT.width,
      middle: x + PLOT.width / 2,
      share: share >= 0.005 ? percent(share) : "",
      label: isLoss ? t("Forecast.lost") : `${10 * index}+`,
    };
  });
}

export const figuresOf = ({ win, rounds, someoneDown }: Forecast) => [
  { label: t("Forecast.win"), value: percent(win) },
  { label: t("Forecast.rounds"), value: rounds.toFixed(1) },
  { label: t("Forecast.someoneDown"), value: percent(someoneDown) },
];

export const resultView = (forecast: Forecast, advice: readonly string[]) => ({
  verdict: forecast.verdict,
  word: t(`Forecast.Verdict.${forecast.verdict}`),
  figures: [
    ...figuresOf(forecast),
    {
      label: t("Forecast.healthLost"),
      value: percent(
        sum(forecast.party.map(({ healthLost }) => healthLost)) /
          (sum(forecast.party.map(({ health }) => health)) || 1),
      ),
    },
  ],
  bars: barsOf(forecast),
  advice,
  party: forecast.party.map(({ name, down, dead, health, healthLost, spent }) => ({
    name,
    down: percent(down),
    dead: percent(dead),
    health: t("Forecast.of", { lost: Math.round(healthLost), health }),
    spent: spent
      .filter(({ count }) => count >= 0.5)
      .map((supply) => `${supply.name} ×${Math.round(supply.count)}`)
      .join(", "),
  })),
  margin: t("Forecast.margin", { fights: forecast.fights, points: (100 * forecast.margin).toFixed(1) }),
});
