import { baselineScript } from "./baseline.ts";
import { benchHits } from "./hits.ts";
import { benchOdds } from "./odds.ts";
import { benchStartUp } from "./start-up.ts";

benchOdds();
const baseline = await baselineScript();
await benchHits(baseline);
await benchStartUp(baseline);
