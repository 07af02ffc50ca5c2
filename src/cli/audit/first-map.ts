import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { listOf } from "../../base/words.ts";
import { excerptOf } from "../../formats/importers/importer.ts";
import type { ToolMap } from "../../formats/logs/tools/tool-map.ts";
import type { FirstToolMap } from "../../formats/logs/tools/tool-map-file.ts";
import { writeNewPrivateFile } from "../../formats/stream/write-whole.ts";
import { warn } from "../output.ts";

const FILE = "dealwright-tools.yaml";
const MAX_NAMES_SHOWN = 10;

/** Names the tools that were not understood, and writes a map of them to edit. A file that is there is left alone. */
export function offerToolMap(found: FirstToolMap, given: ToolMap | undefined, givenPath: string | undefined): void {
  const names = found.names().map(excerptOf);
  if (names.length === 0) return;
  const more = names.length > MAX_NAMES_SHOWN ? [`${names.length - MAX_NAMES_SHOWN} more`] : [];
  const problem = `Calls of ${listOf([...names.slice(0, MAX_NAMES_SHOWN), ...more])} were not wholly understood.`;
  if (existsSync(FILE)) {
    warn(`${problem} Say what they mean in ${givenPath ?? `${FILE}, and add --tools ${FILE}`}.`);
    return;
  }
  try {
    writeNewPrivateFile(FILE, found.text(given));
    warn(`${problem} Wrote ${FILE}: say there what they mean, and run again with --tools ${FILE}.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`${problem} A map of them for --tools could not be written: ${error.message}`);
  }
}
