import { randomBytes } from "node:crypto";
import { Piscina } from "piscina";
import { InputError } from "../../base/errors.ts";
import type { ImportOptions } from "../../formats/importers/importer.ts";
import { packageFile } from "../../formats/package-files.ts";

const MAX_AT_ONCE = 4;
const MAX_SECONDS = 600;
const MAX_HEAP_MEGABYTES = 1024;
const IDLE_MS = 60_000;
const REPORT_KEPT_MS = 60 * 60_000;
const MAX_KEPT_BYTES = 128 * 2 ** 20;

type Bytes = Uint8Array<ArrayBuffer>;

interface AuditOptions extends ImportOptions {
  readonly name: string;
  /** `both` answers with the JSON, and keeps the page. */
  readonly wants: "json" | "page" | "both";
}

export interface AuditTask extends AuditOptions {
  readonly bytes: Uint8Array;
  readonly reportPath: string | null;
}

interface Audited {
  readonly json: Bytes;
  /** Empty unless it was wanted. */
  readonly page: Bytes;
  readonly unreadable: number;
}

export type AuditOutcome = Audited | { readonly refusal: { readonly code: string; readonly message: string } };

/** Audits uploads on a thread of their own, one after another, so that negotiations never wait for one. */
export interface Auditor {
  /** The upload is read only once there is room for it. */
  audit(upload: () => Promise<Uint8Array>, options: AuditOptions, owner: string, signal: AbortSignal): Promise<Audited>;
  report(id: string, owner: string): Bytes;
  close(): Promise<void>;
}

export function createAuditor(): Auditor {
  const reports = new Map<string, { readonly page: Bytes; readonly owner: string }>();
  let pool: Piscina<AuditTask, AuditOutcome> | undefined;
  let running = 0;

  function keep(id: string, page: Bytes, owner: string): void {
    let size = [...reports.values()].reduce((sum, report) => sum + report.page.length, page.length);
    for (const [oldest, report] of reports) {
      if (size <= MAX_KEPT_BYTES) break;
      reports.delete(oldest);
      size -= report.page.length;
    }
    reports.set(id, { page, owner });
    setTimeout(() => reports.delete(id), REPORT_KEPT_MS).unref();
  }

  async function run(task: AuditTask, signal: AbortSignal): Promise<AuditOutcome> {
    pool ??= openPool();
    const timeout = AbortSignal.timeout(MAX_SECONDS * 1000);
    try {
      return await pool.run(task, { signal: AbortSignal.any([signal, timeout]) });
    } catch (error) {
      if (signal.aborted) throw new InputError("invalid_request", "The caller left before the audit was done.");
      if (!timeout.aborted && (error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new InputError("too_large", "This file needs too much time or memory here. Use `dealwright audit`.");
    }
  }

  return {
    async audit(upload, options, owner, signal) {
      if (running >= MAX_AT_ONCE) {
        throw new InputError("audits_busy", `${MAX_AT_ONCE} audits are under way. Try again when one is done.`);
      }
      running++;
      try {
        const id = randomBytes(12).toString("hex");
        const reportPath = options.wants === "both" ? `/api/audits/${id}/report` : null;
        const outcome = await run({ ...options, bytes: await upload(), reportPath }, signal);
        if ("refusal" in outcome) throw new InputError(outcome.refusal.code, outcome.refusal.message);
        if (options.wants === "both") keep(id, outcome.page, owner);
        return outcome;
      } finally {
        running--;
      }
    },
    report(id, owner) {
      const report = reports.get(id);
      if (report?.owner === owner) return report.page;
      throw new InputError("not_found", "There is no such report. One is kept for an hour, so audit the file again.");
    },
    close: async () => pool?.destroy(),
  };
}

function openPool(): Piscina<AuditTask, AuditOutcome> {
  return new Piscina<AuditTask, AuditOutcome>({
    filename: packageFile("dist", "upload-audit.worker.js"),
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MS,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES },
  }).on("error", () => {});
}
