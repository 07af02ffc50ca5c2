import type { Author } from "./circumstances.ts";

/** How a reason names the person whose mandate it is. */
export interface Pronouns {
  readonly you: string;
  readonly your: string;
}

export const TO_THE_USER: Pronouns = { you: "you", your: "your" };
const TO_AN_AGENT: Pronouns = { you: "your user", your: "your user's" };

/** The desk's reasons are read by its user. */
export function pronounsFor(author: Author): Pronouns {
  return author === "agent" ? TO_AN_AGENT : TO_THE_USER;
}
