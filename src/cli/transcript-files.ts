import type { Command } from "commander";
import { InputError } from "../base/errors.ts";
import { countOf } from "../base/words.ts";
import type { ImportOptions } from "../formats/importers/importer.ts";
import {
  type BadRecord,
  describeBadRecord,
  type FolderOptions,
  type GoodRecord,
  readTranscripts,
} from "../formats/transcripts.ts";
import { EXIT } from "./command.ts";
import { warn } from "./output.ts";

/** The flags of a command over transcripts. `tools` and `mandate` are files. */
export interface TranscriptFlags extends Pick<ImportOptions, "assistant" | "user"> {
  readonly tools?: string;
  readonly mandate?: string;
}

/** Adds the argument and the flags that every command over transcripts has. */
export function takingTranscripts(command: Command, more = ""): Command {
  return command
    .argument("<file...>", `transcripts, chat logs, tables or corpora: files, folders, or - for standard input${more}`)
    .option("--assistant <role>", "in a chat log, the role that the assistant plays")
    .option("--user <role>", "in a chat log, who the user is: the other side's role, or ROLE.user")
    .option("--tools <file>", "in a chat log, what the agent's tools mean");
}

export function takingMandate(command: Command): Command {
  return command.option(
    "--mandate <file>",
    "the agent's role and limits; unless it says otherwise, a deal needs approval",
  );
}

/** Loads the files that the flags name. */
export async function importOptionsOf({ assistant, user, ...files }: TranscriptFlags): Promise<ImportOptions> {
  const tools =
    files.tools === undefined
      ? undefined
      : await (await import("../formats/logs/tools/tool-map-file.ts")).loadToolMap(files.tools);
  const mandate =
    files.mandate === undefined
      ? undefined
      : await (await import("../formats/mandate-file.ts")).loadMandate(files.mandate);
  if (mandate && assistant !== undefined && assistant !== mandate.role) {
    throw new InputError("usage", `--assistant is "${assistant}", but ${files.mandate} is for "${mandate.role}".`);
  }
  return { assistant, user, tools, mandate };
}

/**
 * The transcripts in a command's files, each with the `place` of its path among them. A bad record is reported and
 * makes the exit status 2, and the rest go on. With none left it throws, so that no input never looks like clean input.
 */
export async function* transcriptsFrom(
  paths: readonly string[],
  options: ImportOptions & FolderOptions,
  onBadRecord?: (record: BadRecord) => void,
): AsyncGenerator<GoodRecord & { readonly place: number }> {
  let good = 0;
  let bad = 0;
  for (const [place, path] of paths.entries()) {
    for await (const record of readTranscripts(path, options)) {
      if (record.transcript) {
        good++;
        yield { ...record, place };
      } else {
        bad++;
        onBadRecord?.(record);
        warn(describeBadRecord(record));
        process.exitCode = EXIT.badInput;
      }
    }
  }
  if (good === 0) throw new InputError("no_transcripts", "No negotiation could be read.");
  if (bad > 0) warn(`${countOf(bad, "record")} could not be read, and ${bad === 1 ? "was" : "were"} left out.`);
}
