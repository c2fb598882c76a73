import { test } from "vitest";
import { expectCaught, PLANTED } from "./planted.ts";

test.for(Object.keys(PLANTED.ledger))("the soak catches it when %s", { timeout: 5 * 60_000 }, expectCaught);
