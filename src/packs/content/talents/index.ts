/** The talents that anyone may learn and those of each archetype, with the powers that they grant. */
import { COMMON } from "./common.ts";
import { MEDIC } from "./medic.ts";
import { MYSTIC } from "./mystic.ts";
import { OUTRIDER } from "./outrider.ts";
import { SAPPER } from "./sapper.ts";
import { SHARPSHOOTER } from "./sharpshooter.ts";
import { VANGUARD } from "./vanguard.ts";
import { WRAITH } from "./wraith.ts";

export const TALENTS = {
  ...COMMON.talents,
  ...MEDIC.talents,
  ...MYSTIC.talents,
  ...OUTRIDER.talents,
  ...SAPPER.talents,
  ...SHARPSHOOTER.talents,
  ...VANGUARD.talents,
  ...WRAITH.talents,
};

export const TALENT_POWERS = {
  ...COMMON.powers,
  ...MEDIC.powers,
  ...MYSTIC.powers,
  ...OUTRIDER.powers,
  ...SAPPER.powers,
  ...SHARPSHOOTER.powers,
  ...VANGUARD.powers,
  ...WRAITH.powers,
};
