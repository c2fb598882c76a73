/** At the end of a test's title, this leaves the test to `npm run test:rest`. */
export const REST = " @rest";

/**
 * Two ways to play one test, such as v13 and v14, or two themes. `npm test` plays the first, and `npm run test:rest` the
 * second. End the test's title with `tag`.
 */
export const variants = <const Variant extends object>(first: Variant, second: Variant) => [
  { ...first, tag: "" },
  { ...second, tag: REST },
];
