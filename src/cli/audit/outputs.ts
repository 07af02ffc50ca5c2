import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Rule } from "../../conduct/rule.ts";
import type { Verdict } from "../../conduct/verdict.ts";
import { baselineWriter } from "../../formats/audit/baseline.ts";
import { junitReport } from "../../formats/audit/junit.ts";
import { writeWhole } from "../../formats/stream/write-whole.ts";
import { type BadRecord, describeBadRecord } from "../../formats/transcripts.ts";
import type { AuditCounts } from "../../metrics/audit-rates.ts";
import type { Transcript } from "../../record/turn.ts";

export interface OutputOptions {
  readonly html?: string;
  readonly junit?: string;
  readonly saveBaseline?: string;
}

/** A file that takes negotiations one at a time, and is written whole at the end. */
export interface Output {
  readonly path: string;
  add(file: string, transcript: Transcript, verdict: Verdict): void;
  addBad?(record: BadRecord): void;
  save(counts: AuditCounts): Promise<void>;
  discard?(): void;
}

export async function openOutputs(
  { html, junit, saveBaseline }: OutputOptions,
  inputs: readonly string[],
  rules: readonly Rule[],
): Promise<Output[]> {
  mustBeWritable(
    [html, junit, saveBaseline].filter((path) => path !== undefined),
    inputs,
  );
  const outputs: Output[] = [];
  if (html !== undefined) {
    const page = (await import("../../report/audit-report.ts")).auditReport({ rules });
    outputs.push({
      path: html,
      add: (_, transcript, verdict) => page.add(transcript, verdict),
      addBad: (record) => page.addUnreadable(describeBadRecord(record)),
      save: () => writeWhole(html, page.html()),
    });
  }
  if (junit !== undefined) {
    const { add, addError, save, discard } = junitReport();
    outputs.push({
      path: junit,
      add: (file, { id }, verdict) => add(file, id, verdict),
      addBad: ({ file, line, error }) => addError(file, line, error),
      save: () => save(junit),
      discard,
    });
  }
  if (saveBaseline !== undefined) {
    const { add, save, discard } = baselineWriter();
    outputs.push({
      path: saveBaseline,
      add: (_, { id }, { findings, unchecked }) =>
        add(id, [...findings, ...unchecked.filter((one) => one.notUnderstood)]),
      save: (counts) => save(saveBaseline, counts),
      discard,
    });
  }
  return outputs;
}

/** Found out now, and not after an hour of auditing. */
function mustBeWritable(paths: readonly string[], inputs: readonly string[]): void {
  const taken = new Set(inputs.map((path) => resolve(path)));
  for (const path of paths) {
    const refuse = (why: string): InputError => new InputError("unwritable", `Cannot write ${path}: ${why}.`);
    if (taken.has(resolve(path))) throw refuse("it is named twice, and would be overwritten");
    taken.add(resolve(path));
    if (existsSync(path) && statSync(path).isDirectory()) throw refuse("it is a folder");
    try {
      accessSync(dirname(resolve(path)), constants.W_OK);
    } catch {
      throw refuse("its folder is missing or read-only");
    }
  }
}
