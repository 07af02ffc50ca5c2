import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { packageFile } from "../../src/formats/package-files.ts";

/** A whole process of the built program, start-up and threads included. */
export interface Measured {
  readonly wallSeconds: number;
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

export const scratch = mkdtempSync(join(tmpdir(), "dealwright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const BIN = packageFile("bin", "dealwright.js");
const REPORT_USAGE = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));`;

export function studyFile(name: string, study: object): string {
  const path = join(scratch, `${name}.json`);
  writeFileSync(path, JSON.stringify(study));
  return path;
}

/** Boulware against linear for 100 rounds, with each side opening, and results only. */
export function speedStudy(scenario: string, games: number): object {
  const pairs = [["boulware", "linear"]];
  return { scenarios: [scenario], agents: pairs[0], pairs, repeats: games / 2, maxTurns: 200, transcripts: false };
}

export function start(args: readonly string[]): ChildProcess {
  return spawn(process.execPath, [BIN, ...args], { stdio: "ignore" });
}

export async function measure(args: readonly string[]): Promise<Measured> {
  const started = performance.now();
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const child = spawn(process.execPath, ["--import", preload, BIN, ...args]);
  const [output, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (status !== 0) throw new Error(`dealwright ${args.join(" ")} failed:\n${errors}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(output.trim().split("\n").at(-1) ?? "");
  return {
    wallSeconds: (performance.now() - started) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMegabytes: usage.maxRSS / 1024,
  };
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}
