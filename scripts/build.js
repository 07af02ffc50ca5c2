// Bundles the library and the program into dist/. With --types it also writes the declarations.
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildReader } from "./build-reader.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const BROWSERS = ["chrome111", "firefox121", "safari16.4"];

await buildReader().catch((error) => {
  console.error(`The reader's model could not be built. ${error.message}`);
  process.exit(1);
});

// Each NAME.worker.ts becomes dist/NAME.worker.js, for threads to load.
const workers = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".worker.ts"))
  .map((path) => [basename(path, ".ts"), join("src", path)]);

// Bundled because Node spends longer finding hundreds of small modules than a command spends working.
const { metafile } = await build({
  entryPoints: {
    ...Object.fromEntries(["index", "core", "guard", "arena"].map((name) => [name, `src/library/${name}.ts`])),
    cli: "src/cli/main.ts",
    ...Object.fromEntries(workers),
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  // Names are kept, for stack traces. Less to scan is a quicker start.
  minifyWhitespace: true,
  metafile: true,
});

// The core again, for browsers: it fetches reader.bin from beside itself.
const forBrowsers = await build({
  entryPoints: ["src/library/core.ts"],
  outfile: "dist/core.browser.js",
  bundle: true,
  format: "esm",
  platform: "browser",
  target: BROWSERS,
  packages: "external",
  minifyWhitespace: true,
  metafile: true,
});

// Chunks are named by their content, so those of an earlier build would pile up.
const written = { ...metafile.outputs, ...forBrowsers.metafile.outputs };
for (const name of readdirSync("dist")) {
  if (name.endsWith(".js") && !(`dist/${name}` in written)) rmSync(`dist/${name}`);
}

// The app, which the server gives out from dist/web. What is bundled into it brings its licence along.
const app = await build({
  entryPoints: [
    { in: "src/web/main.tsx", out: "main" },
    { in: "src/web/styles/main.css", out: "main" },
    { in: "src/web/index.html", out: "index" },
    { in: "src/web/icon.svg", out: "icon" },
  ],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  format: "esm",
  target: BROWSERS,
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  assetNames: "[name]",
  metafile: true,
});
if ("src/formats/reader-file.browser.ts" in app.metafile.inputs) {
  throw new Error("The app imports the built-in reader, so every page would fetch its model. Read on the server.");
}
const require = createRequire(import.meta.url);
/** @param {string} manifest */
const licenceBeside = (manifest) => join(manifest, "..", "LICENSE");
copyFileSync(licenceBeside(require.resolve("preact/package.json")), "dist/web/licence-preact.txt");
copyFileSync(
  licenceBeside(require.resolve("@fontsource-variable/newsreader/package.json")),
  "dist/web/licence-newsreader.txt",
);

if (process.argv.includes("--types")) {
  const tsc = require.resolve("typescript/bin/tsc");
  rmSync("dist/types", { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, "--project", "tsconfig.types.json"], { stdio: "inherit" });
}
