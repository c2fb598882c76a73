import { direct, manoeuvre, power, resistedBy, talent, teachingOne, tokensOf, uses } from "../../item-builders.ts";
import { powers } from "../powers.ts";

const POWERS = {
  whisperDoom: manoeuvre("Whisper Doom", {
    glyph: "dread",
    tint: "psychic",
    range: 60,
    uses: uses(2, "short"),
    check: resistedBy("wis"),
    applies: { name: "Dread", condition: "frightened", turns: 1 },
    text: "Twice between rests, as a manoeuvre, tell a target within 60 ft how it ends. It makes a Wisdom check, or is Frightened for 1 turn.",
  }),
  wallOfDust: power("Wall of Dust", [], {
    glyph: "sandstorm",
    tint: "armor",
    range: 40,
    uses: uses(1, "short"),
    places: tokensOf("objects", "sandbags", 3),
    text: "Once between rests, the ground within 40 ft heaps itself up into three squares of cover, as good as Sandbags.",
  }),
  backlash: power("Backlash", [direct("2d6 + @proficiency", "psychic")], {
    glyph: "brain-freeze",
    trigger: "hitInMelee",
    uses: uses(3, "short"),
    text: "Three times between rests, whoever hits you in melee feels it too: 2d6 Direct psychic damage, plus your proficiency bonus.",
  }),
  mindstorm: power("Mindstorm", [direct("2d8 + @level", "psychic")], {
    glyph: "brainstorm",
    range: 90,
    blast: 10,
    uses: uses(1, "long"),
    check: resistedBy("wis", "half"),
    text: "Once a day, everyone in a blast of 10 ft hears all that you hear: 2d8 Direct psychic damage, plus your level. A Wisdom check halves it.",
  }),
};

const teaching = teachingOne(POWERS, "mystic");

const TALENTS = {
  dreadWord: teaching("Dread Word", "whisperDoom", 2),
  puppeteer: talent("Puppeteer", {
    glyph: "puppet",
    tint: "psychic",
    level: 2,
    archetype: "mystic",
    grants: powers("compulsion", "kneel"),
    text: "Other minds have handles. You learn Compulsion and Kneel, which make a target obey or hold it still.",
  }),
  dreamWeaver: talent("Dream Weaver", {
    glyph: "mirror-mirror",
    tint: "psychic",
    level: 2,
    archetype: "mystic",
    grants: powers("hallucination"),
    text: "You lend out your dreams. You learn Hallucination, which spoils the aim of everyone in a small blast.",
  }),
  stormCaller: talent("Storm Caller", {
    glyph: "lightning-trio",
    tint: "electric",
    level: 3,
    archetype: "mystic",
    grants: powers("stormBolt", "iceShard"),
    text: "The weather listens to you. You learn Storm Bolt and Ice Shard.",
  }),
  deepWell: talent("Deep Well", {
    glyph: "well",
    tint: "psychic",
    level: 6,
    archetype: "mystic",
    effect: { grow: true },
    text: "You draw from further down. Your attacks that have no area have Grow: their dice are one size larger.",
  }),
  dustShaper: teaching("Dust Shaper", "wallOfDust", 7),
  thornedMind: teaching("Thorned Mind", "backlash", 9),
  openFloodgates: teaching("Open Floodgates", "mindstorm", 10),
};

export const MYSTIC = { powers: POWERS, talents: TALENTS };
