import { benchHits } from "./hits.ts";
import { benchOdds } from "./odds.ts";

benchOdds();
await benchHits();
