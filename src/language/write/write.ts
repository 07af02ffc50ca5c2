import { seededRandom, seedOf } from "../../base/random.ts";
import { toArray } from "../../record/chain.ts";
import type { Brief } from "../brief.ts";
import { compose, type Liberties } from "./compose.ts";
import { plainMessage } from "./plain.ts";
import { voiceOf } from "./voice.ts";

/** From the most natural wording to the most guarded. */
const LADDER: readonly Liberties[] = [
  { spoken: true, quotes: true, reasons: true },
  { spoken: false, quotes: true, reasons: true },
  { spoken: true, quotes: false, reasons: true },
  { spoken: false, quotes: false, reasons: true },
  { spoken: false, quotes: false, reasons: false },
];
const TRIES_A_RUNG = 3;

/** How many of our messages a phrase is remembered for. */
const PHRASE_MEMORY = 6;

/**
 * Words a move. The same brief always gives the same text, which is never one that we have sent before.
 * A wording goes out only if it `isSound`; failing all others, the plain one does.
 */
export function writeMessage(brief: Brief, isSound: (text: string) => boolean = () => true): string {
  const sent = sentMessages(brief);
  const random = seededRandom(seedOf(brief.seed, brief.table.turnCount));
  for (const liberties of LADDER) {
    for (let attempt = 0; attempt < TRIES_A_RUNG; attempt++) {
      // Avoiding recent phrases leaves few choices, so later tries draw from them all.
      const recent = attempt === 0 ? sent.slice(0, PHRASE_MEMORY) : sent.slice(0, TRIES_A_RUNG - 1 - attempt);
      const text = compose(brief, voiceOf(brief.style, random, recent), liberties);
      if (!sent.includes(text) && isSound(text)) return text;
    }
  }
  const plain = plainMessage(brief);
  return sent.includes(plain) ? `${plain}\n(Ref. ${lettersOf(brief.table.turnCount)})` : plain;
}

/** What we have said so far, newest first. */
export function sentMessages({ table, speaker }: Brief): string[] {
  return toArray(table.turns)
    .flatMap((turn) => (turn.speaker === speaker ? [turn.text] : []))
    .reverse();
}

/** A count in consonants, which can be read neither as an amount nor as a word. */
function lettersOf(count: number): string {
  return `Q${String(count).replace(/\d/g, (digit) => "BCDFGHJLNP".charAt(Number(digit)))}`;
}
