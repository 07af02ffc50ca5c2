// package.json points this import at a file for Node or one for browsers.
import { readerFile } from "#reader-file";
import { type Encoder, openEncoder } from "./encoder.ts";
import type { ModelName } from "./packed-file.ts";

const MAX_REMEMBERED_BYTES = 12_000_000;

let file: Uint8Array | undefined;
const opened: Partial<Record<ModelName, Encoder>> = {};

/** An encoder that ships with the package, opened when it is first needed. */
export function builtInEncoder(model: ModelName = "quotes"): Encoder {
  file ??= readerFile();
  opened[model] ??= remembering(openEncoder(file, model));
  return opened[model];
}

/** The guard, the rules and a study's metrics may each look at one message, and agents repeat their sentences. */
function remembering(encoder: Encoder): Encoder {
  const recent = new Map<string, Float32Array>();
  let size = 0;
  const run: Encoder["run"] = (ids, features) => {
    const key = `${ids} ${features.join(";")}`;
    const known = recent.get(key);
    const rows = known ?? encoder.run(ids, features);
    recent.delete(key);
    recent.set(key, rows);
    size += known ? 0 : rows.byteLength;
    for (const [oldest, { byteLength }] of recent) {
      if (size <= MAX_REMEMBERED_BYTES) break;
      recent.delete(oldest);
      size -= byteLength;
    }
    return rows;
  };
  return { ...encoder, run };
}
