import { Option } from "commander";
import { InputError } from "../../base/errors.ts";
import { countOf } from "../../base/words.ts";
import type { ImportOptions } from "../../formats/importers/importer.ts";
import { writeWhole } from "../../formats/stream/write-whole.ts";
import { CSV_HEADER, csvOf } from "../../formats/tables/write-csv.ts";
import { describeBadRecord, readTranscripts } from "../../formats/transcripts.ts";
import { toWire } from "../../record/wire.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { print, printable, warn } from "../output.ts";

interface Options extends CommonOptions, ImportOptions {
  readonly to?: "jsonl" | "csv";
  readonly out?: string;
}

export const define: Define = (command) => {
  command
    .argument("<file...>", "files or folders in any known format, or - for standard input")
    .addOption(
      new Option("--to <format>", "what to write (default: jsonl, or as --out ends)").choices(["jsonl", "csv"]),
    )
    .option("--out <file>", "write here and not to standard output; a name that ends in .gz is compressed")
    .option("--assistant <role>", "in a chat log, the role that the assistant plays")
    .option("--user <role>", "in a chat log, who the user is: the other side's role, or ROLE.user")
    .action(convert);
};

async function convert(files: readonly string[], options: Options): Promise<void> {
  const { out, assistant, user } = options;
  const isCsv = options.to ? options.to === "csv" : /\.csv(\.gz)?$/i.test(out ?? "");
  if (out && !options.to && /\.xlsx?$/i.test(out))
    throw new InputError("usage", "Workbooks are not written. Name a .csv file, which Excel opens.");
  if (isCsv && options.json && !out)
    throw new InputError("usage", "With --json, CSV needs a file to go to: add --out.");
  const formats = new Map<string, number>();
  let [written, bad] = [0, 0];

  async function* texts(): AsyncGenerator<string> {
    for (const file of files) {
      for await (const record of readTranscripts(file, { assistant, user })) {
        if (!record.transcript) {
          bad++;
          warn(describeBadRecord(record));
          continue;
        }
        formats.set(record.format, (formats.get(record.format) ?? 0) + 1);
        if (written++ === 0 && isCsv) yield CSV_HEADER;
        yield isCsv ? csvOf(record.transcript) : `${JSON.stringify(toWire(record.transcript))}\n`;
      }
    }
    if (written === 0) throw new InputError("no_transcripts", "No negotiation could be read, so nothing was written.");
  }

  if (out) await writeWhole(out, texts());
  else for await (const text of texts()) await print((process.stdout.isTTY ? printable(text) : text).slice(0, -1));

  if (out && options.json) await print(JSON.stringify({ out, written, bad, formats: Object.fromEntries(formats) }));
  const from = [...formats.keys()].join(", ");
  const skipped = bad > 0 ? ` ${countOf(bad, "record")} could not be read.` : "";
  warn(`Wrote ${countOf(written, "negotiation")}${out ? ` to ${out}` : ""} (from: ${from}).${skipped}`);
  if (bad > 0) process.exitCode = EXIT.badInput;
}
