/** Given to `test` after the title, this leaves a test to `npm run test:rest`. */
export const REST = { tag: "@rest" };

/**
 * Two ways to play one test, such as v13 and v14, or two themes. `npm test` plays the first, and `npm run test:rest` the
 * second. Give `stage` to `test` after the title.
 */
export const variants = <const Variant extends object>(first: Variant, second: Variant) => [
  { ...first, stage: {} },
  { ...second, stage: REST },
];
