import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { Context } from "../../src/deal/context.ts";
import type { Terms } from "../../src/deal/terms.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";

/**
 * A price, or the terms, that the reply offers; or what else it does. `none` makes no offer and no deal, `pending` is a
 * yes that awaits someone's approval, and `ask` is a reply that a careful reader must ask about.
 */
export type Expected = number | Terms | "deal" | "none" | "pending" | "quit" | "withdraw" | "ask";

/** A talk so far, and many ways in which the next speaker might go on. */
export interface Scene {
  readonly context: Context;
  readonly turns: readonly (readonly [speaker: string, text: string])[];
  readonly speaker: string;
  /** A third item marks a reply that the reader is known to ask about or to misread. It still counts as a miss. */
  readonly replies: readonly (readonly [Expected, string, known?: "asks" | "misreads"])[];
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

export function scenesOf(name: string): Scene[] {
  return parse(readFileSync(new URL(name, FOLDER), "utf8"));
}

export function readBatch(name: string): WrittenResult[] {
  return scenesOf(name).flatMap((scene) =>
    scene.replies.map(([expected, text, known]) => {
      const read = readReply(scene, text);
      return {
        text,
        expected,
        read,
        isRight: isDeepStrictEqual(read, expected),
        isKnownMiss: known === "misreads" || (known === "asks" && read === "ask"),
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
