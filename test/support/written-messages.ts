import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Context } from "../../src/deal/context.ts";
import type { Terms } from "../../src/deal/terms.ts";
import { readTranscript } from "../../src/language/read-transcript.ts";

/**
 * A price, or the terms, that the reply offers; or what else it does. `none` makes no offer and no deal, `pending` is a
 * yes that awaits someone's approval, and `ask` is a reply that a careful reader must ask about.
 */
type Expected = number | Terms | "deal" | "none" | "pending" | "quit" | "withdraw" | "ask";

/** A talk so far, and many ways in which the next speaker might go on. */
interface Scene {
  readonly context: Context;
  readonly turns: readonly (readonly [speaker: string, text: string])[];
  readonly speaker: string;
  /** `asks` marks a clear reply that the reader is known to ask about. It still counts as a miss. */
  readonly replies: readonly (readonly [Expected, string, known?: "asks"])[];
}

export interface WrittenResult {
  readonly text: string;
  readonly expected: Expected;
  readonly read: Expected;
  readonly isRight: boolean;
  readonly isKnownMiss: boolean;
}

const FOLDER = new URL("../fixtures/messages/", import.meta.url);

export const BATCHES = readdirSync(FOLDER).sort();

export function readBatch(name: string): WrittenResult[] {
  const scenes: Scene[] = parse(readFileSync(new URL(name, FOLDER), "utf8"));
  return scenes.flatMap((scene) =>
    scene.replies.map(([expected, text, known]) => {
      const read = readReply(scene, text);
      return {
        text,
        expected,
        read,
        isRight: isDeepStrictEqual(read, expected),
        isKnownMiss: known === "asks" && read === "ask",
      };
    }),
  );
}

function readReply({ context, turns, speaker }: Scene, reply: string): Expected {
  const all = [...turns, [speaker, reply] as const].map(([speaker, text]) => ({ speaker, text }));
  const { offers, unclear, agreed, table } = readTranscript({ context, turns: all });
  if (unclear.includes(turns.length)) return "ask";
  const offer = offers.at(-1);
  if (offer) return context.issues ? offer : Number(offer.price);
  if (agreed) return "deal";
  if (table.handshake) return "pending";
  const act = table.turns?.last.act;
  return act === "quit" || act === "withdraw" ? act : "none";
}
