#!/usr/bin/env node
import { existsSync } from "node:fs";

const program = new URL("../dist/cli.js", import.meta.url);
if (existsSync(program)) {
  await import(program.href);
} else {
  console.error("Dealwright is not built yet. Run `npm install` in its folder first.");
  process.exitCode = 2;
}
