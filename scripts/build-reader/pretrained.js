// Finds or downloads the pretrained model that the reader's adapters change.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { writeWhole } from "./write-whole.js";

const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const SHA256 = {
  "vocab.txt": "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
  "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
};

/** @param {Uint8Array} bytes */
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/**
 * A folder with the checked model.safetensors and vocab.txt: `DEALWRIGHT_PRETRAINED`, or else one in the user's
 * cache, which is filled on first use and shared by all checkouts.
 * @param {NodeJS.ProcessEnv} env
 */
export async function pretrainedFolder(env = process.env) {
  const given = env.DEALWRIGHT_PRETRAINED;
  const folder = given ? resolve(given) : join(envPaths("dealwright", { suffix: "" }).cache, MODEL, REVISION);
  const endpoint = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  for (const [name, hash] of Object.entries(SHA256)) {
    const path = join(folder, name);
    if (existsSync(path) && sha256(readFileSync(path)) === hash) continue;
    if (given)
      throw new Error(
        `DEALWRIGHT_PRETRAINED is set, but ${path} is missing or is not that of ${MODEL} at ${REVISION}.`,
      );
    console.error(`Downloading ${name} of ${MODEL} (first build only)...`);
    writeWhole(path, await download(`${endpoint}/${MODEL}/resolve/${REVISION}/${name}`, hash));
  }
  return folder;
}

/**
 * @param {string} url
 * @param {string} hash
 */
async function download(url, hash) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (sha256(bytes) !== hash) throw new Error("its SHA-256 is not the expected one");
    return bytes;
  } catch (error) {
    // `fetch` says only "fetch failed", and keeps the reason in the cause.
    const reason = error instanceof Error ? (error.cause ?? error.message) : error;
    throw new Error(
      `Could not download ${url} (${reason}). The reader is built from it. Try again, set HF_ENDPOINT to a mirror, ` +
        `or set DEALWRIGHT_PRETRAINED to a folder with the model.safetensors and vocab.txt of ${MODEL}.`,
    );
  }
}
