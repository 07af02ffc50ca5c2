import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { MATRICES, pack } from "../../scripts/build-reader/pack.js";
import { between, seededRandom } from "../../src/base/random.ts";
import { packageFile } from "../../src/formats/package-files.ts";
import { readerFile } from "../../src/formats/reader-file.ts";
import { builtInEncoder } from "../../src/reading/encoder/built-in.ts";
import { openEncoder } from "../../src/reading/encoder/encoder.ts";
import { openPackedFile } from "../../src/reading/encoder/packed-file.ts";

const [SIZE, INNER, WIDTH, LONGEST, RANK, HEAD] = [64, 128, 16, 24, 2, 32];
const LAYERS = ["layer.0", "layer.1"];

// A tiny random model, as nested arrays under the names that the real files use.
const random = seededRandom(1);
const vector = (length, spread, centre = 0) => Array.from({ length }, () => centre + between(random, -spread, spread));
const matrix = (rows, columns, spread) => Array.from({ length: rows }, () => vector(columns, spread));
const norm = (name) => ({ [`${name}.weight`]: vector(SIZE, 0.3, 1), [`${name}.bias`]: vector(SIZE, 0.3) });
const pretrained = {
  "embeddings.word_embeddings.weight": matrix(10, SIZE, 1),
  "embeddings.position_embeddings.weight": matrix(LONGEST, SIZE, 1),
  "embeddings.token_type_embeddings.weight": matrix(2, SIZE, 1),
};
const adapters = {
  features: matrix(3, SIZE, 1),
  "head.weight": matrix(WIDTH, SIZE, 0.2),
  "head.bias": vector(WIDTH, 1),
  ...norm("embeddingNorm"),
};
for (const layer of LAYERS) {
  Object.assign(adapters, norm(`${layer}.attendedNorm`), norm(`${layer}.outputNorm`));
  for (const [name, theirs] of Object.entries(MATRICES)) {
    const [outputs, inputs] = [name === "up" ? INNER : SIZE, name === "down" ? INNER : SIZE];
    pretrained[`encoder.${layer}.${theirs}.weight`] = matrix(outputs, inputs, 0.2);
    adapters[`${layer}.${name}.a`] = matrix(RANK, inputs, 0.3);
    adapters[`${layer}.${name}.b`] = matrix(outputs, RANK, 0.3);
    adapters[`${layer}.${name}.bias`] = vector(outputs, 0.3);
  }
}

const total = (numbers) => numbers.reduce((sum, x) => sum + x, 0);
const add = (...vectors) => vectors[0].map((_, i) => total(vectors.map((each) => each[i])));
const dot = (a, b) => total(a.map((x, i) => x * b[i]));
const times = (rows, x) => rows.map((row) => dot(row, x));
const gelu = (x) => (x / 2) * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));

function normalised(name, x) {
  const centred = x.map((value) => value - total(x) / SIZE);
  const deviation = Math.sqrt(dot(centred, centred) / SIZE);
  return centred.map((value, i) => (value / deviation) * adapters[`${name}.weight`][i] + adapters[`${name}.bias`][i]);
}

function attended(query, keys, values) {
  return [0, HEAD].flatMap((start) => {
    const part = (x) => x.slice(start, start + HEAD);
    const weights = keys.map((key) => Math.exp(dot(part(query), part(key)) / Math.sqrt(HEAD)));
    return add(...values.map((value, i) => part(value).map((x) => (x * weights[i]) / total(weights))));
  });
}

/** BERT as its paper gives it, in floats. */
function plainForward(ids, features) {
  const [words, positions, types] = Object.values(pretrained);
  let state = ids.map((id, i) =>
    normalised(
      "embeddingNorm",
      add(words[id], positions[i], types[0], ...features[i].map((row) => adapters.features[row])),
    ),
  );
  for (const layer of LAYERS) {
    const linear = (name, x) => {
      const [a, b, bias] = ["a", "b", "bias"].map((part) => adapters[`${layer}.${name}.${part}`]);
      return add(times(pretrained[`encoder.${layer}.${MATRICES[name]}.weight`], x), times(b, times(a, x)), bias);
    };
    const [queries, keys, values] = ["query", "key", "value"].map((name) => state.map((x) => linear(name, x)));
    state = state
      .map((x, i) =>
        normalised(`${layer}.attendedNorm`, add(x, linear("attended", attended(queries[i], keys, values)))),
      )
      .map((x) => normalised(`${layer}.outputNorm`, add(x, linear("down", linear("up", x).map(gelu)))));
  }
  return state.flatMap((x) => add(times(adapters["head.weight"], x), adapters["head.bias"]));
}

const asTensors = (arrays) =>
  new Map(
    Object.entries(arrays).map(([name, rows]) => [
      name,
      {
        shape: Array.isArray(rows[0]) ? [rows.length, rows[0].length] : [rows.length],
        values: Float32Array.from(rows.flat()),
      },
    ]),
  );

describe("the encoder", () => {
  const tiny = openEncoder(
    pack({
      pretrained: asTensors(pretrained),
      models: { quotes: asTensors(adapters) },
      vocabulary: Buffer.from("[UNK]\n"),
      kernel: openPackedFile(readerFile(), "quotes").tensor("kernel").bytes,
      metadata: { quotes: "tiny" },
    }),
    "quotes",
  );
  const inputOf = (length) => [
    Array.from({ length }, (_, i) => (i * 7) % 10),
    Array.from({ length }, (_, i) => [0, 1, 2].slice(i % 4)),
  ];

  it.each([1, 8, 13, LONGEST])("agrees with a plain forward pass over %i positions", (length) => {
    const expected = plainForward(...inputOf(length));
    const outputs = tiny.run(...inputOf(length));
    expect(outputs).toHaveLength(length * WIDTH);
    expect(Math.max(...expected.map((x, i) => Math.abs(x - outputs[i])))).toBeLessThan(0.05);
  });

  it("gives the same outputs whatever it ran before", () => {
    const first = tiny.run(...inputOf(5));
    tiny.run(...inputOf(LONGEST));
    expect(tiny.run(...inputOf(5))).toEqual(first);
  });

  it("refuses what the model has no row for", () => {
    expect(() => tiny.run(...inputOf(LONGEST + 1))).toThrow("takes 24 positions");
    expect(() => tiny.run([10], [[]])).toThrow("no piece 10");
    expect(() => tiny.run([0], [[3]])).toThrow("no feature 3");
  });
});

describe("the built-in encoder", () => {
  const vocabulary = new TextDecoder()
    .decode(openPackedFile(readerFile(), "quotes").tensor("vocabulary").bytes)
    .split("\n");

  it.each([
    ["Price", "price"],
    ["Café", "cafe"],
    ["unaffordable", "una ##ff ##ord ##able"],
    ["can't", "can ' t"],
    ["$1,250.50", "$ 1 , 250 . 50"],
    ["中国", "中 国"],
    ["of\u200bfer", "offer"],
    ["deal🤝", "[UNK]"],
    ["a".repeat(101), "[UNK]"],
    ["\u200b", "[UNK]"],
  ])("splits %s into pieces", (word, pieces) => {
    const ids = builtInEncoder().piecesOf(word);
    expect(ids.map((id) => vocabulary[id]).join(" ")).toBe(pieces);
  });

  it("runs where there is no Node, or says that its model is missing", async () => {
    const options = { bundle: true, platform: "browser", format: "esm", write: false };
    const { outputFiles } = await build({
      ...options,
      stdin: {
        contents: 'import { builtInEncoder } from "./built-in.ts"; report(builtInEncoder().run([101, 102], []));',
        resolveDir: packageFile("src", "reading", "encoder"),
      },
      define: { "import.meta.url": '"https://shop.example/js/core.js"' },
    });
    const runWith = (fetch) =>
      new Promise((report, reject) => {
        runInNewContext(`(async () => {${outputFiles[0].text}})()`, { fetch, report, URL, TextDecoder }).catch(reject);
      });
    const served = async (url) => new Response(readFileSync(packageFile("dist", url.pathname.replace("/js/", ""))));
    expect([...(await runWith(served))]).toEqual([...builtInEncoder().run([101, 102], [])]);
    await expect(runWith(async () => new Response("", { status: 404 }))).rejects.toThrow("model is missing");
  });
});
