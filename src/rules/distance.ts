/** The rules count in feet. As at the table, 5 ft is 1.5 m, 1⅔ yd, or one square. */
const FEET_IN: [names: RegExp, feet: number][] = [
  [/^(ft|feet|foot|['’′])$/, 1],
  [/^(m|mt|mts|m[eè]t(er|re|ro|ri)s?|м|米)$/, 5 / 1.5],
  [/^(km|kilom[eè]t(er|re|ro|ri)s?|км)$/, 5000 / 1.5],
  [/^(yd|yard)s?$/, 3],
  [/^(mi|miles?)$/, 5280],
  [/^(sq|squares?|hex|hexes|spaces?)$/, 5],
];

/** Undefined if the unit is not known. */
export function feetIn(unit: string): number | undefined {
  const name = unit.trim().toLowerCase().replace(/\.$/, "");
  return FEET_IN.find(([names]) => names.test(name))?.[1];
}

/** A scene's units are free text, and any that is not known is taken for feet. The result is to a thousandth of one. */
export function inFeet(distance: number, units: string): number {
  return Math.round(distance * (feetIn(units) ?? 1) * 1000) / 1000;
}
