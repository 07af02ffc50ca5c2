import { Option } from "commander";
import { clipped } from "../../base/words.ts";
import { type Context, formatTerms } from "../../deal/context.ts";
import { priceBasisOf } from "../../deal/quote/basis.ts";
import { costOf } from "../../deal/quote/cost.ts";
import { formatDuration, formatRate, nameOfLine } from "../../deal/quote/show.ts";
import type { Terms } from "../../deal/terms.ts";
import { isItemised } from "../../desk/shown-lines.ts";
import { presumedDeal } from "../../reading/presume.ts";
import { readTranscript, type TranscriptReading } from "../../reading/read-transcript.ts";
import { termStates } from "../../record/table.ts";
import type { Transcript, Turn } from "../../record/turn.ts";
import { termsToWire } from "../../record/wire.ts";
import type { CommonOptions, Define } from "../command.ts";
import { bold, dim, green, jsonText, print, printable, yellow } from "../output.ts";
import { renderLines, type ShownSheet } from "../render-worksheet.ts";
import { importOptionsOf, type TranscriptFlags, takingTranscripts, transcriptsFrom } from "../transcript-files.ts";

interface Options extends CommonOptions, TranscriptFlags {
  readonly turns?: boolean;
  readonly presume?: boolean;
}

interface Result {
  readonly transcript: Transcript;
  readonly reading: TranscriptReading;
  readonly presumed: Terms | null;
  /** For each turn, one for each of its options. Empty where a turn has no more than a price. */
  readonly worksheets: readonly (readonly ShownSheet[])[];
}

/** How much of a message is shown beside its reading. */
const EXCERPT_LENGTH = 70;
const INDEX_WIDTH = 4;

export const define: Define = (command) => {
  takingTranscripts(command)
    .option("--turns", "show each turn's reading, and where each term stands after it")
    .option("--presume", "presume a deal where it seems to have gone by a button or a form that the text does not show")
    .addOption(new Option("--strict", "presume no deal, which is the default").conflicts("presume"))
    .action(read);
};

async function read(files: readonly string[], options: Options): Promise<void> {
  for await (const { transcript } of transcriptsFrom(files, await importOptionsOf(options))) {
    const reading = readTranscript(transcript);
    const presumed = options.presume ? presumedDeal(transcript, reading) : null;
    const result = { transcript, reading, presumed, worksheets: worksheetsOf(transcript.context, reading) };
    await print(options.json ? jsonText(jsonOf(result, options)) : render(result, options));
  }
}

function worksheetsOf(context: Context, { turns }: TranscriptReading): ShownSheet[][] {
  const basis = priceBasisOf(context);
  return turns.map(({ quotes = [] }) => {
    const sheets = quotes.map((quote) => {
      const { lines, total, atLeast } = costOf(quote, basis);
      const shown = lines.map((line) => ({ ...line, name: nameOfLine(line), rate: formatRate(quote, line, basis) }));
      return { lines: shown, total, atLeast, length: quote.length ? formatDuration(quote.length) : null };
    });
    return sheets.some(({ lines }) => isItemised(lines)) ? sheets : [];
  });
}

function jsonOf({ transcript: { id, context }, reading, presumed, worksheets }: Result, options: Options): object {
  const { agreed, deal, offers, unclear, readings, tables, table } = reading;
  const wire = (terms: Terms | null): object | null => termsToWire(context, terms);
  return {
    id,
    agreed: agreed || presumed !== null,
    deal: wire(deal ?? presumed),
    ...(presumed && { presumed: true }),
    offers: offers.map(wire),
    unclear,
    ...(worksheets.some((sheets) => sheets.length > 0) && { worksheets }),
    ...(options.turns && {
      turns: readings.map(
        (turn, index) =>
          turn && {
            ...turn,
            offer: wire(turn.offer),
            packages: turn.packages.map(wire),
            terms: termStates(tables[index + 1] ?? table),
          },
      ),
    }),
  };
}

function render({ transcript, reading, presumed, worksheets }: Result, options: Options): string {
  const lines = [`${bold(printable(transcript.id))}  ${outcomeOf(reading, presumed)}`];
  for (const [index, turn] of reading.turns.entries()) {
    const doubts = turn.unclear ? (reading.readings[index]?.doubts ?? []) : [];
    const offers = [reading.offers[index] ?? [], turn.packages ?? []].flat();
    const move = moveInWords(transcript.context, turn, offers);
    const sheets = worksheets[index] ?? [];
    if (!options.turns && move === "say" && doubts.length + sheets.length === 0) continue;
    const head = `${String(index).padStart(INDEX_WIDTH)}  ${turn.speaker}: ${move}`;
    const condition = turn.tentative ? ", subject to approval" : "";
    const quote = clipped(turn.text.replace(/\s+/g, " ").trim(), EXCERPT_LENGTH);
    lines.push(`${printable(head)}${condition}  ${dim(printable(quote))}`);
    for (const [option, sheet] of sheets.entries()) {
      if (sheets.length > 1) lines.push(`      option ${option + 1}`);
      lines.push(renderLines(sheet, transcript.context.currency).replace(/^/gm, " ".repeat(INDEX_WIDTH)));
    }
    for (const { why } of doubts) lines.push(`      ${yellow("unclear:")} ${printable(why)}`);
  }
  return lines.join("\n");
}

function moveInWords(context: Context, { act = "say", about }: Turn, offers: readonly Terms[]): string {
  if (offers.length > 0) return `offers ${offers.map((terms) => formatTerms(context, terms)).join(", or ")}`;
  return act !== "say" && about ? `${act} (${about.join(", ")})` : act;
}

function outcomeOf({ deal, table }: TranscriptReading, presumed: Terms | null): string {
  const terms = (agreed: Terms): string => printable(formatTerms(table.context, agreed));
  if (deal) return green(`deal: ${terms(deal)}`);
  if (presumed) return yellow(`presumed deal: ${terms(presumed)} (nobody accepted it in words)`);
  if (table.end?.how === "walked-away") return `no deal: ${printable(table.end.by)} walked away`;
  if (table.end) return "no deal: out of turns";
  if (table.handshake) return `no deal yet: ${terms(table.handshake.terms)} awaits approval`;
  return Object.keys(table.settled).length > 0 ? `no deal yet; settled: ${terms(table.settled)}` : "no deal";
}
