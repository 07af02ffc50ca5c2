import type { Token } from "../language/parse/tokens.ts";
import { FOREIGN_WORDS, FUNCTION_WORDS, SHARED_WORDS } from "../language/words/grammar.ts";

const FIRST_NON_LATIN_CODE = 0x370;

/** Whether a message is in another language. A greeting or a sign-off in one does not make it so. */
export function isForeign(tokens: readonly Token[]): boolean {
  let foreign = 0;
  for (const { kind, text } of tokens) {
    if (kind !== "word") continue;
    if (FOREIGN_WORDS.has(text)) foreign++;
    // Past the Latin alphabets. Chinese and Japanese have no spaces, so a long run counts for several words.
    else if (text.charCodeAt(0) >= FIRST_NON_LATIN_CODE) foreign += text.length > 3 ? 2 : 1;
  }
  return (
    foreign >= 2 && foreign > tokens.filter(({ text }) => FUNCTION_WORDS.has(text) && !SHARED_WORDS.has(text)).length
  );
}
