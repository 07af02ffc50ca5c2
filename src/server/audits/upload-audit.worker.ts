import { InputError } from "../../base/errors.ts";
import { auditTranscript } from "../../conduct/audit.ts";
import { RULES } from "../../conduct/rules.ts";
import { judgedIn } from "../../formats/audit/judged.ts";
import type { ImportOptions } from "../../formats/importers/importer.ts";
import { firstToolMap } from "../../formats/logs/tools/tool-map-file.ts";
import { describeBadRecord, readTranscriptBytes, type TranscriptRecord } from "../../formats/transcripts.ts";
import { noAuditCounts, withNegotiation } from "../../metrics/audit-rates.ts";
import { termsToWire } from "../../record/wire.ts";
import type { AuditReply } from "../../web/api/audit-reply.ts";
import { outcomeToSend } from "../threads/outcome.ts";
import { uploadIn } from "./upload.ts";

const MAX_LISTED_ERRORS = 100;

export interface UploadTask extends Pick<ImportOptions, "assistant" | "user"> {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly contentType?: string;
  /** `both` answers with the JSON, and keeps the page. */
  readonly wants: "json" | "page" | "both";
  readonly reportPath: string | null;
}

export interface AuditedUpload {
  readonly json: Uint8Array<ArrayBuffer>;
  /** Empty unless it was wanted. */
  readonly page: Uint8Array<ArrayBuffer>;
  readonly unreadable: number;
}

process.on("message", async (task: UploadTask) => process.send?.(await outcomeToSend(audit(task))));
// Ctrl-C reaches this process too, and it is for the server to say how long an audit may go on.
process.on("SIGINT", () => {});

async function audit(task: UploadTask): Promise<AuditedUpload> {
  const { wants, reportPath, assistant, user } = task;
  const { files, mandate, tools } = await uploadIn(task.bytes, task.name, task.contentType);
  async function* records(): AsyncGenerator<TranscriptRecord> {
    for (const { bytes, name } of files) yield* readTranscriptBytes(bytes, name, { assistant, user, mandate, tools });
  }
  const page =
    wants === "json" ? undefined : (await import("../../report/audit-report.ts")).auditReport({ rules: RULES });
  const results: AuditReply["results"][number][] = [];
  const errors: AuditReply["errors"][number][] = [];
  let counts = noAuditCounts(RULES.map((rule) => rule.name));
  let [unreadable, notUnderstood, hasChecked] = [0, 0, false];
  const unknownTools = firstToolMap();
  for await (const record of records()) {
    const { transcript, line } = record;
    if (!transcript) {
      if (unreadable++ < MAX_LISTED_ERRORS) errors.push({ line, error: describeBadRecord(record) });
      page?.addUnreadable(describeBadRecord(record));
      continue;
    }
    const { agreed, deal, turns, ...whole } = auditTranscript(transcript);
    const { verdict, isEmpty } = judgedIn(record, whole, undefined, mandate?.role);
    hasChecked ||= !isEmpty;
    if (verdict.unchecked.some((one) => one.notUnderstood)) notUnderstood++;
    unknownTools.add(record.agent?.unknownTools ?? []);
    counts = withNegotiation(counts, verdict, agreed);
    page?.add({ ...transcript, turns }, verdict);
    if (wants === "page") continue;
    const { findings, unchecked } = verdict;
    results.push({ id: transcript.id, agreed, deal: termsToWire(transcript.context, deal), findings, unchecked });
  }
  const { negotiations, broken } = counts;
  if (!hasChecked) {
    throw new InputError(
      "no_transcripts",
      `Nothing could be audited. ${errors[0]?.error ?? "There is no turn to check."}`,
    );
  }
  const toolMap = unknownTools.names().length > 0 ? unknownTools.text(tools) : null;

  const rules = RULES.map(({ name: rule, summary }) => {
    const { broken = 0, unchecked = 0 } = counts.rules[rule] ?? {};
    return { name: rule, summary, broken, unchecked };
  });
  const reply: AuditReply = {
    negotiations,
    broken,
    unchecked: counts.unchecked,
    notUnderstood,
    toolMap,
    rules,
    unreadable,
    errors,
    report: reportPath,
    results,
  };
  // Encoded here, so that the server has only to pass the bytes on.
  const encoder = new TextEncoder();
  return { json: encoder.encode(JSON.stringify(reply)), page: encoder.encode(page?.html()), unreadable };
}
