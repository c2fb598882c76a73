import { baselineScript } from "./baseline.ts";
import { benchForecast } from "./forecast.ts";
import { benchHits } from "./hits.ts";
import { benchLoot } from "./loot.ts";
import { benchOdds } from "./odds.ts";
import { benchStartUp } from "./start-up.ts";

benchOdds();
benchForecast();
const baseline = await baselineScript();
await benchHits(baseline);
await benchLoot();
await benchStartUp(baseline);
