import { isDeepStrictEqual } from "node:util";

export const show = (value: unknown) => JSON.stringify(value);

/** A list of one fault, or of none. */
export const differs = (what: string, found: unknown, model: unknown) =>
  isDeepStrictEqual(found, model) ? [] : [`${what} is ${show(found)}, and the model says ${show(model)}`];

export const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);
