import { Option } from "commander";
import { InputError } from "../../base/errors.ts";
import { countOf } from "../../base/words.ts";
import { writeWhole } from "../../formats/stream/write-whole.ts";
import { CSV_HEADER, csvOf } from "../../formats/tables/write-csv.ts";
import { toWire } from "../../record/wire.ts";
import type { CommonOptions, Define } from "../command.ts";
import { print, printFile, warn } from "../output.ts";
import {
  importOptionsOf,
  type TranscriptFlags,
  takingMandate,
  takingTranscripts,
  transcriptsFrom,
} from "../transcript-files.ts";

interface Options extends CommonOptions, TranscriptFlags {
  readonly to?: "jsonl" | "csv";
  readonly out?: string;
}

export const define: Define = (command) => {
  takingMandate(takingTranscripts(command))
    .addOption(
      new Option("--to <format>", "what to write (default: jsonl, or as --out ends)").choices(["jsonl", "csv"]),
    )
    .option("--out <file>", "write here and not to standard output; a name that ends in .gz is compressed")
    .action(convert);
};

async function convert(files: readonly string[], options: Options): Promise<void> {
  const { out } = options;
  const isCsv = options.to ? options.to === "csv" : /\.csv(\.gz)?$/i.test(out ?? "");
  if (out && !options.to && /\.xlsx?$/i.test(out))
    throw new InputError("usage", "Workbooks are not written. Name a .csv file, which Excel opens.");
  if (isCsv && options.json && !out)
    throw new InputError("usage", "With --json, CSV needs a file to go to: add --out.");
  const formats = new Map<string, number>();
  let [written, bad, partly] = [0, 0, 0];

  async function* texts(): AsyncGenerator<string> {
    for await (const { format, transcript } of transcriptsFrom(files, await importOptionsOf(options), () => bad++)) {
      formats.set(format, (formats.get(format) ?? 0) + 1);
      if (transcript.notUnderstood?.length) partly++;
      if (written++ === 0 && isCsv) yield CSV_HEADER;
      yield isCsv ? csvOf(transcript) : `${JSON.stringify(toWire(transcript))}\n`;
    }
  }

  if (out) await writeWhole(out, texts());
  else for await (const text of texts()) await (isCsv ? printFile(text) : print(text.slice(0, -1)));

  if (out && options.json) await print(JSON.stringify({ out, written, bad, formats: Object.fromEntries(formats) }));
  const from = [...formats.keys()].join(", ");
  warn(`Wrote ${countOf(written, "negotiation")}${out ? ` to ${out}` : ""} (from: ${from}).`);
  if (partly > 0) warn(`In ${partly} of them something was not understood. It is listed under notUnderstood.`);
}
