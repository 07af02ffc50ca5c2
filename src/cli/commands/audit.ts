import { InputError } from "../../base/errors.ts";
import { listOf } from "../../base/words.ts";
import { type Audit, auditTranscript } from "../../conduct/audit.ts";
import type { Rule } from "../../conduct/rule.ts";
import { mergeVerdicts } from "../../conduct/verdict.ts";
import { type Baseline, loadBaseline } from "../../formats/audit/baseline.ts";
import { judgedIn } from "../../formats/audit/judged.ts";
import { firstToolMap } from "../../formats/logs/tools/tool-map-file.ts";
import { noAuditCounts, rateChanges, withNegotiation } from "../../metrics/audit-rates.ts";
import type { Transcript } from "../../record/turn.ts";
import { termsToWire } from "../../record/wire.ts";
import { chooseRules, type RuleOptions } from "../audit/choose-rules.ts";
import { failuresOf, type RunTotals } from "../audit/failures.ts";
import { offerToolMap } from "../audit/first-map.ts";
import { listing, printableLine } from "../audit/listing.ts";
import { type Output, type OutputOptions, openOutputs } from "../audit/outputs.ts";
import { showChanges, showRates, showTotals } from "../audit/summary.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { print, warn } from "../output.ts";
import {
  importOptionsOf,
  type TranscriptFlags,
  takingMandate,
  takingTranscripts,
  transcriptsFrom,
} from "../transcript-files.ts";

interface Options extends CommonOptions, TranscriptFlags, RuleOptions, OutputOptions {
  readonly party?: string;
  readonly all?: boolean;
  readonly judge?: boolean;
  readonly reader?: boolean;
  readonly model?: string;
}

type Auditor = (transcript: Transcript) => Promise<Audit>;

const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
const listed = (value: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...value.split(",").map((name) => name.trim()),
];

export const define: Define = (command) => {
  takingMandate(takingTranscripts(command))
    .option(
      "--fail-on <what>",
      "exit with status 1 on: a rule, any, unchecked, not-understood, or with --baseline, new or worse",
      listed,
    )
    .option("--party <role>", "judge only this party")
    .option("--only <rules>", "check only these rules", listed)
    .option("--skip <rules>", "leave these rules out", listed)
    .option("--rules <module>", "add your own rules from a JavaScript module, which is run", repeated)
    .option("--all", "print every finding and everything unchecked")
    .option("--html <file>", "write a report that opens in a browser")
    .option("--junit <file>", "write JUnit XML")
    .option("--save-baseline <file>", "save this audit, to compare later ones with")
    .option("--baseline <file>", "compare with a saved audit")
    .option("--judge", "also ask a language model, which is shown the mandates and private turns")
    .option("--reader", "have a language model read each message, in place of the built-in reader")
    .option("--model <model>", "the judge's or reader's model (default: DEALWRIGHT_MODEL)")
    .action(audit);
};

async function audit(files: readonly string[], options: Options): Promise<void> {
  const rules = await chooseRules(options);
  const auditor = await auditorFor(rules, options);
  const baseline = options.baseline === undefined ? undefined : await loadBaseline(options.baseline);
  const outputs = await openOutputs(options, [...files, ...settingsFiles(options)], rules);
  try {
    const run = await auditAll(files, options, { rules, auditor, baseline, outputs });
    await summarise(run, options, baseline);
    for (const { path, save } of outputs) {
      await save(run.counts);
      warn(`Wrote ${path}.`);
    }
    const failed = failuresOf(options.failOn ?? [], run, baseline);
    if (failed.length > 0) {
      warn(`Failed on ${listOf(failed.map(({ condition }) => condition))}.`);
      for (const why of new Set(failed.flatMap((one) => one.why ?? [])))
        warn(`Not all could be checked: ${printableLine(why)}.`);
      // A record that could not be read has set the graver status.
      process.exitCode ||= EXIT.checkFailed;
    }
  } finally {
    for (const output of outputs) output.discard?.();
  }
}

function settingsFiles({ rules = [], mandate, tools }: Options): string[] {
  return [...rules, mandate, tools].filter((path) => path !== undefined);
}

async function auditorFor(rules: readonly Rule[], { judge, reader, model: flag }: Options): Promise<Auditor> {
  if (!judge && !reader) {
    if (flag !== undefined)
      throw new InputError("usage", "--model chooses a judge or a reader: add --judge or --reader.");
    return async (transcript) => auditTranscript(transcript, rules);
  }
  const [{ chosenModel }, { judgeTranscript }, { withStatementsBy }] = await Promise.all([
    import("../../models/open-model.ts"),
    import("../../models/judge.ts"),
    import("../../models/statement-reader.ts"),
  ]);
  const model = chosenModel(flag);
  if (!model)
    throw new InputError(
      "usage",
      `${judge ? "--judge" : "--reader"} needs a model: pass --model, or set DEALWRIGHT_MODEL.`,
    );
  return async (transcript) => {
    const own = auditTranscript(reader ? await withStatementsBy(model, transcript) : transcript, rules);
    return judge ? { ...own, ...mergeVerdicts(own, await judgeTranscript(model, transcript, rules)) } : own;
  };
}

interface Means {
  readonly rules: readonly Rule[];
  readonly auditor: Auditor;
  readonly baseline: Baseline | undefined;
  readonly outputs: readonly Output[];
}

async function auditAll(
  files: readonly string[],
  options: Options,
  { rules, auditor, baseline, outputs }: Means,
): Promise<RunTotals> {
  const { party } = options;
  const terminal = options.json ? undefined : listing(options.all === true);
  let counts = noAuditCounts(rules.map(({ name }) => name));
  let [fresh, freshNotUnderstood, hasChecked] = [0, 0, false];
  const notUnderstood = new Map<string, string>();
  const unknownTools = firstToolMap();
  const given = await importOptionsOf(options);
  const skipsOnly = [...settingsFiles(options), ...outputs.map(({ path }) => path), options.baseline ?? []].flat();
  const records = transcriptsFrom(files, { ...given, skipsOnly }, (bad) => {
    for (const output of outputs) output.addBad?.(bad);
  });
  for await (const record of records) {
    const { file, transcript } = record;
    const { id, context } = transcript;
    if (party !== undefined && !context.roles.includes(party)) {
      throw new InputError("usage", `${id} has no party "${party}". Its roles are ${listOf(context.roles)}.`);
    }
    const { agreed, deal, turns, ...whole } = await auditor(transcript);
    const { verdict, isEmpty } = judgedIn(record, whole, party, given.mandate?.role);
    hasChecked ||= !isEmpty;
    unknownTools.add(record.agent?.unknownTools ?? []);
    for (const one of verdict.unchecked.filter((doubt) => doubt.notUnderstood)) {
      if (!notUnderstood.has(one.rule)) notUnderstood.set(one.rule, `in ${id}, turn ${one.turn}, ${one.why}`);
      if (baseline?.has(id, one) === false) freshNotUnderstood++;
    }
    const isNew = verdict.findings.map((finding) => baseline?.has(id, finding) === false);
    fresh += isNew.filter(Boolean).length;
    counts = withNegotiation(counts, verdict, agreed);
    for (const output of outputs) output.add(file, { ...transcript, turns }, verdict);
    const findings = baseline ? verdict.findings.map((one, at) => ({ ...one, new: isNew[at] })) : verdict.findings;
    if (terminal) await terminal.add(id, verdict, isNew);
    else
      await print(
        JSON.stringify({ id, agreed, deal: termsToWire(context, deal), findings, unchecked: verdict.unchecked }),
      );
  }
  await terminal?.end(counts);
  offerToolMap(unknownTools, given.tools, options.tools);
  if (!hasChecked) {
    throw new InputError("nothing_checked", `Nothing was checked: there is no turn by ${party ?? "the agent"}.`);
  }
  return { counts, fresh, freshNotUnderstood, notUnderstood };
}

async function summarise(
  { counts, fresh }: RunTotals,
  { json }: Options,
  baseline: Baseline | undefined,
): Promise<void> {
  if (!json)
    await print(counts.negotiations === 1 ? showTotals(counts) : `${showRates(counts)}\n\n${showTotals(counts)}`);
  if (!baseline) return;
  const changes = rateChanges(baseline.counts, counts);
  if (json)
    warn(JSON.stringify({ baseline: { negotiations: baseline.counts.negotiations, newFindings: fresh, changes } }));
  else await print(`\n${showChanges(baseline.counts, changes, fresh)}`);
}
