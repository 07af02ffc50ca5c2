// Builds dist/reader.bin: the kernel, the vocabulary, and the pretrained weights with each model's adapters merged in.
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compileKernel } from "./build-reader/compile-kernel.js";
import { pack } from "./build-reader/pack.js";
import { pretrainedFolder } from "./build-reader/pretrained.js";
import { readFloats, readMetadata } from "./build-reader/safetensors.js";
import { writeWhole } from "./build-reader/write-whole.js";

const TARGET = "dist/reader.bin";

/** @param {readonly Uint8Array[]} files */
const hashOf = (files) =>
  files
    .reduce((hash, file) => hash.update(file), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));

/** Call it from the root of the checkout. It does nothing if the file was built from the same sources. */
export async function buildReader() {
  const [quotes, statements] = [
    readFileSync("model/adapters.safetensors"),
    readFileSync("model/statements.safetensors"),
  ];
  const code = ["scripts/build-reader.js", ...filesIn("scripts/build-reader"), ...filesIn("model/kernel")];
  const metadata = {
    quotes: hashOf([quotes]),
    statements: hashOf([statements]),
    code: hashOf(code.map((path) => readFileSync(path))),
  };
  const built = readMetadata(TARGET);
  if (Object.entries(metadata).some(([name, hash]) => built?.[name] !== hash)) {
    const folder = await pretrainedFolder();
    const file = pack({
      pretrained: readFloats(readFileSync(join(folder, "model.safetensors"))),
      models: { quotes: readFloats(quotes), statements: readFloats(statements) },
      vocabulary: readFileSync(join(folder, "vocab.txt")),
      kernel: await compileKernel("model/kernel/index.ts"),
      metadata,
    });
    writeWhole(TARGET, file);
  }
  copyFileSync("model/licence-minilm.txt", "dist/licence-minilm.txt");
}
