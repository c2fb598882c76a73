/** What the journal's text describes and a map paints. Each is drawn from the top left of its square, 100 units across. */

const INK = `stroke="#241c15" stroke-width="4" stroke-linejoin="round"`;

const box = (x: number, y: number, width: number, height: number, colour: string, radius = 2) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${colour}" ${INK}/>`;

const shadow = (x: number, y: number, width: number, height: number) =>
  `<rect x="${x + 8}" y="${y + 11}" width="${width}" height="${height}" rx="10" opacity=".25"/>`;

const disc = (x: number, y: number, radius: number, colour: string) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" ${INK}/>`;

const line = (path: string, colour: string, width: number) =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;

const inkedLine = (path: string, colour: string, width: number) =>
  line(path, "#241c15", width + 7) + line(path, colour, width);

const bolts = (x: number, y: number, reach: number, count: number) =>
  Array.from(
    { length: count },
    (_, index) =>
      `<circle cx="${x + reach}" cy="${y}" r="3.5" transform="rotate(${(360 * index) / count} ${x} ${y})" fill="#241c15"/>`,
  ).join("");

export const LANDMARKS = {
  /** Three squares by one. The letters are strokes, so that they need no font. */
  tollSign: [
    `<g transform="rotate(-3 150 50)">`,
    shadow(25, 4, 250, 80),
    box(52, 60, 16, 48, "#5d4126") + box(232, 60, 16, 48, "#5d4126"),
    box(25, 4, 250, 80, "#e2d3ae", 4),
    line("M28 31H272M28 58H272", "#241c1533", 2),
    line("M54 23l42-1M75 23l1 44M131 22c-26 0-26 45 0 45s26-45 0-45M172 22l-1 44h28M218 21l1 45 28-1", "#a32c1c", 10),
    line("M92 24v13M186 67v10M124 68v7", "#a32c1c", 3),
    `</g>`,
  ],
  /** Two squares by one, with the Tinker's parasol. */
  cart: [
    `<g transform="rotate(6 100 50)">`,
    shadow(8, 14, 130, 74),
    inkedLine("M135 28h55M135 72h55", "#8a6238", 6),
    box(42, 0, 60, 14, "#3a3430", 5) + box(42, 86, 60, 14, "#3a3430", 5),
    box(8, 14, 130, 72, "#9a7446"),
    line("M10 32H136M10 50H136M10 68H136", "#4e3419", 2),
    box(98, 24, 30, 24, "#6f7f7a") + disc(112, 67, 11, "#b9a071"),
    `<path d="M52 8l30 12 12 30-12 30-30 12-30-12-12-30 12-30z" fill="#e2d3ae" ${INK}/>`,
    `<path d="M52 50V10l28 12zM52 50h40L80 78zM52 50v40L24 78zM52 50H12l12-28z" fill="#3f7f86"/>`,
    disc(52, 50, 4, "#5d4126"),
    `</g>`,
  ],
  /** Three squares by two, against a wall to the north. The valve on its right has a bare spindle. */
  pump: [
    shadow(12, 30, 200, 140),
    box(12, 30, 200, 140, "#6b6f70", 8),
    line("M24 160H200", "#d9a62b", 7),
    inkedLine("M150 95H258V16", "#4f7f93", 28),
    inkedLine("M150 95V16", "#4f7f93", 28),
    box(126, 2, 48, 14, "#8f9596") + box(234, 2, 48, 14, "#8f9596"),
    box(24, 62, 84, 68, "#56705a", 10),
    line("M40 68v56M54 68v56M68 68v56M82 68v56", "#241c15aa", 4),
    disc(150, 96, 52, "#5d90a5") + disc(150, 96, 30, "#456f81") + disc(150, 96, 10, "#b9bdba"),
    bolts(150, 96, 41, 10),
    disc(258, 95, 29, "#a5402a") + bolts(258, 95, 20, 6) + box(250, 87, 16, 16, "#d5d2c6"),
    disc(210, 58, 14, "#f0ead8") + line("M210 58l-7 6", "#a32c1c", 3),
  ],
  /** From the pump's valve to the far door, four squares down and two across. */
  dragMarks: [
    line("M58 30C64 200 30 400 170 436S280 440 300 438", "#2b262255", 7),
    line("M36 36C40 210 6 424 164 460S280 464 300 462", "#2b262255", 7),
  ],
  /** It lies to one side of its square, so that it shows from under the Raider who sits on it. */
  valveWheel: [
    `<circle cx="111" cy="83" r="48" fill="none" stroke="#000" stroke-width="18" opacity=".25"/>`,
    inkedLine("M57 75h96M81 33l48 84M129 33l-48 84", "#a5402a", 7),
    inkedLine("M57 75a48 48 0 0 0 96 0 48 48 0 0 0-96 0", "#b8472d", 11),
    disc(105, 75, 15, "#a5402a") + box(100, 70, 10, 10, "#241c15"),
  ],
  /** Three squares by three. It is open, and nearly full. */
  waterTank: [
    `<circle cx="158" cy="161" r="132" opacity=".3"/>`,
    inkedLine("M150 150H318", "#4f7f93", 20),
    disc(150, 150, 132, "#8f9596") + disc(150, 150, 110, "#4c93b0") + bolts(150, 150, 121, 24),
    line("M84 122q16-12 32 0t32 0M150 172q16-12 32 0t32 0M96 204q16-12 32 0M164 90q16-12 32 0", "#d8eef5aa", 5),
    disc(318, 150, 15, "#b8472d"),
  ],
  /** The Warlord's tanker, four squares by two, facing west, with its tracks behind it. */
  warRig: [
    line("M300 22C380 22 420 34 500 30M300 178C380 178 420 190 500 186", "#2b262244", 22),
    shadow(40, 26, 350, 150),
    ...[70, 240, 315].map((x) => box(x, 8, 58, 184, "#3a3430", 9)),
    `<path d="M48 22 8 44l22 18-26 20 24 18-24 18 26 20-22 18 40 22z" fill="#8f9596" ${INK}/>`,
    box(46, 30, 112, 140, "#8c2f22", 12) + box(88, 42, 20, 116, "#27343a", 6),
    line("M56 76h22M56 100h22M56 124h22", "#241c15aa", 4),
    disc(146, 42, 11, "#3a3430") + disc(146, 158, 11, "#3a3430"),
    box(166, 26, 224, 148, "#7d868b", 46),
    line("M216 28V172M340 28V172", "#241c15aa", 5) + line("M190 54H366", "#ffffff44", 9),
    disc(278, 100, 30, "#8c2f22") + bolts(278, 100, 21, 8),
  ],
};

export type Landmark = keyof typeof LANDMARKS;

/** The steel sill and posts of a door, which lies across the middle of its square. They look right open or shut. */
export const DOORWAY = [
  box(36, 0, 28, 100, "#7d868b"),
  line("M42 26l16-8M42 46l16-8M42 66l16-8M42 86l16-8", "#d9a62b", 6),
  box(30, -8, 40, 16, "#4d565c") + box(30, 92, 40, 16, "#4d565c"),
].join("");
