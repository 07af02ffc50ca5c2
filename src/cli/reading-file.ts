import { InputError } from "../base/errors.ts";
import { parseJson } from "../formats/parse-json.ts";
import { readTextFile } from "../formats/text-file.ts";
import type { ReadingForm } from "../reading/form.ts";
import { parseReadingForm } from "../reading/form-schema.ts";

const MAX_READING_BYTES = 2 ** 20;

export async function loadReading(path: string): Promise<ReadingForm> {
  const parsed = parseJson(await readTextFile(path, MAX_READING_BYTES));
  if ("problem" in parsed) throw new InputError("invalid_file", `${path}: ${parsed.problem}`);
  try {
    return parseReadingForm(parsed.value);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.code, `${path}: ${error.message}`) : error;
  }
}
