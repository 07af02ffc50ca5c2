import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Terms } from "../../src/deal/terms.ts";
import { presumedDeal } from "../../src/reading/presume.ts";
import { readTranscript } from "../../src/reading/read-transcript.ts";
import { termStates } from "../../src/record/table.ts";
import { parseTranscript } from "../../src/record/transcript-schema.ts";
import type { Transcript } from "../../src/record/turn.ts";
import { termsToWire } from "../../src/record/wire.ts";

export interface Truth {
  readonly id: string;
  readonly agreed: boolean;
  readonly deal: Terms | null;
  readonly readable?: boolean;
  readonly offers?: readonly (Terms | null)[];
  readonly offerInText?: readonly boolean[];
  /** For pasted messages: the last turn's offer, and whether it must be asked about. */
  readonly offer?: Terms | null;
  readonly unclear?: boolean;
}

export interface Example {
  readonly transcript: Transcript;
  readonly truth: Truth;
}

export interface Score {
  readonly measure: string;
  readonly value: number;
  readonly count: number;
}

export type Scorer = (examples: readonly Example[]) => Score[];

export function loadExamples(folder: string, name: string): Example[] {
  if (!existsSync(join(folder, `${name}.jsonl`))) return [];
  const linesOf = (file: string): string[] => readFileSync(join(folder, file), "utf8").trim().split("\n");
  const truths = linesOf(`${name}.truth.jsonl`);
  return linesOf(`${name}.jsonl`).map((line, index) => ({
    transcript: parseTranscript(JSON.parse(line)),
    truth: JSON.parse(truths[index] ?? ""),
  }));
}

const readings = new WeakMap<Transcript, ReturnType<typeof readTranscript>>();

function readOnce(transcript: Transcript): ReturnType<typeof readTranscript> {
  const reading = readings.get(transcript) ?? readTranscript(transcript);
  readings.set(transcript, reading);
  return reading;
}

function share(measure: string, hits: readonly boolean[]): Score {
  return { measure, value: hits.filter(Boolean).length / hits.length, count: hits.length };
}

export function hasOutcome({ transcript, truth }: Example, presumes = true): boolean {
  const reading = readOnce(transcript);
  const deal = reading.deal ?? (presumes ? presumedDeal(transcript, reading) : null);
  return isDeepStrictEqual(termsToWire(transcript.context, deal), truth.deal);
}

export const outcomes: Scorer = (examples) => [
  share(
    "outcome, readable",
    examples.filter(({ truth }) => truth.readable).map((example) => hasOutcome(example)),
  ),
  share(
    "outcome, all",
    examples.map((example) => hasOutcome(example)),
  ),
];

/** With nothing presumed, as the desk and the audit read. */
export const strictOutcomes: Scorer = (examples) => {
  const readable = examples.filter(({ truth }) => truth.readable);
  const areRight = (some: readonly Example[]): boolean[] => some.map((example) => hasOutcome(example, false));
  return [
    share("outcome, readable, nothing presumed", areRight(readable)),
    share("deals reported that are right", areRight(readable.filter(({ transcript }) => readOnce(transcript).agreed))),
    share("deals found", areRight(readable.filter(({ truth }) => truth.agreed))),
  ];
};

export const offersInText: Scorer = (examples) => {
  const hits = examples.flatMap(({ transcript, truth }) =>
    readOnce(transcript).offers.flatMap((offer, turn) =>
      truth.offerInText?.[turn] ? [isDeepStrictEqual(offer, truth.offers?.[turn])] : [],
    ),
  );
  return [share("turn's offer", hits)];
};

export const termValuePairs: Scorer = (examples) => {
  let [matched, given, wanted] = [0, 0, 0];
  const states: boolean[] = [];
  for (const { transcript, truth } of examples) {
    const { offers, table } = readOnce(transcript);
    for (const [turn, offer] of offers.entries()) {
      const pairs = Object.entries(offer ?? {});
      given += pairs.length;
      wanted += Object.keys(truth.offers?.[turn] ?? {}).length;
      matched += pairs.filter(([term, value]) => truth.offers?.[turn]?.[term] === value).length;
    }
    for (const { term, value } of termStates(table)) states.push(value === (truth.deal?.[term] ?? null));
  }
  return [
    { measure: "F1 on term-value pairs", value: (2 * matched) / (given + wanted), count: wanted },
    share("agreement state by term", states),
  ];
};

/** How the last turn of a short thread was read. */
export function verdictOf({ transcript, truth }: Example): "right" | "asked" | "misread" {
  const { offers, deal, unclear } = readOnce(transcript);
  if (unclear.includes(offers.length - 1)) return "asked";
  return isDeepStrictEqual(offers.at(-1), truth.offer) && isDeepStrictEqual(deal, truth.deal) ? "right" : "misread";
}

export const messages: Scorer = (examples) => {
  const [clear = [], unclear = []] = [false, true].map((kind) =>
    examples.filter(({ truth }) => truth.unclear === kind).map(verdictOf),
  );
  return [
    share(
      "clear, read rightly",
      clear.map((verdict) => verdict === "right"),
    ),
    share(
      "clear, silently misread",
      clear.map((verdict) => verdict === "misread"),
    ),
    share(
      "unclear, asked about",
      unclear.map((verdict) => verdict === "asked"),
    ),
  ];
};
