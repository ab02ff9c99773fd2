import type { SessionVerb } from "../verb.ts";
import { AREAS_VERB } from "./areas.ts";
import { ENROL_VERB, SLIPS_VERB } from "./enrol.ts";
import { GUIDANCE_VERBS } from "./guidance.ts";
import { HISTORY_VERBS } from "./history.ts";
import { LOGIN_VERBS } from "./login.ts";
import { MODERATION_VERBS } from "./moderation.ts";
import { SPEECH_VERBS } from "./speech.ts";
import { WATCHING_VERBS } from "./watching.ts";

/** The verbs that every game has, in the order that help lists them. */
export const SESSION_VERBS: readonly SessionVerb[] = [
  ...SPEECH_VERBS,
  ...LOGIN_VERBS,
  ...GUIDANCE_VERBS,
  ...WATCHING_VERBS,
  ...MODERATION_VERBS,
  ...HISTORY_VERBS,
  ENROL_VERB,
  SLIPS_VERB,
  AREAS_VERB,
];
