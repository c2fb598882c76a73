import { test } from "vitest";
import { expectCaught, PLANTED } from "./planted.ts";

test.for(Object.keys(PLANTED.rules))("the soak catches it when %s", { timeout: 5 * 60_000 }, expectCaught);
