import type { Author } from "./situation.ts";

/** How a reason names the person whose mandate it is. */
export interface Voice {
  readonly you: string;
  readonly your: string;
}

export const TO_THE_USER: Voice = { you: "you", your: "your" };
const TO_AN_AGENT: Voice = { you: "your user", your: "your user's" };

/** The desk's reasons are read by its user. */
export function voiceFor(author: Author): Voice {
  return author === "agent" ? TO_AN_AGENT : TO_THE_USER;
}
