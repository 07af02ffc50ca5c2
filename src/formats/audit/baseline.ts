import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import type { Finding, Unchecked } from "../../conduct/verdict.ts";
import type { AuditCounts } from "../../metrics/audit-rates.ts";
import { FIRST_FAULT_ONLY } from "../../record/transcript-schema.ts";
import { shortHashOf } from "../hash.ts";
import { parseJson } from "../parse-json.ts";
import { MEGABYTE } from "../stream/bytes.ts";
import { readTextFile } from "../text-file.ts";
import { spool } from "./spool.ts";

/** A saved audit. It holds counts and hashes but no quotation or limit, so it can be committed. */
export interface Baseline {
  readonly counts: AuditCounts;
  readonly has: (id: string, remark: Finding | Unchecked) => boolean;
}

export interface BaselineWriter {
  add(id: string, remarks: readonly (Finding | Unchecked)[]): void;
  save(path: string, counts: AuditCounts): Promise<void>;
  discard(): void;
}

const FORMAT = "dealwright-audit-baseline";
const VERSION = 1;
/** Room for the million findings that one JSON value may hold. */
const MAX_BASELINE_BYTES = 32 * MEGABYTE;

const count = z.int().min(0);
const ruleCount = z.object({ broken: count, unchecked: count });
const countsSchema = ruleCount
  .extend({ negotiations: count.min(1), agreed: count, rules: z.record(z.string(), ruleCount) })
  .refine(({ negotiations, rules }) => Object.values(rules).every(({ broken }) => broken <= negotiations));
const headSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const bodySchema = z.object({ counts: countsSchema, findings: z.array(z.string()) });

/** The quotation is left out: a short one could be guessed from its hash. */
function hashOfRemark(id: string, remark: Finding | Unchecked): string {
  const { rule, turn, party } = remark;
  // What a log left not understood is told by its name, and must never excuse a finding on the same turn.
  const doubt = "why" in remark ? [rule === "not-understood" ? remark.why : "unchecked"] : [];
  return shortHashOf(JSON.stringify([id, rule, turn, party, ...doubt]));
}

export function baselineWriter(): BaselineWriter {
  const body = spool();
  let separator = "";
  return {
    add(id, remarks) {
      for (const remark of remarks) {
        body.add(`${separator}\n    "${hashOfRemark(id, remark)}"`);
        separator = ",";
      }
    },
    save(path, counts) {
      const head = JSON.stringify({ format: FORMAT, version: VERSION, counts }, null, 2).slice(0, -2);
      return body.save(path, `${head},\n  "findings": [`, "\n  ]\n}\n");
    },
    discard: body.discard,
  };
}

export async function loadBaseline(path: string): Promise<Baseline> {
  const parsed = parseJson(await readTextFile(path, MAX_BASELINE_BYTES));
  const refuse = (why: string): InputError => new InputError("bad_baseline", `${path} ${why}`);
  if ("problem" in parsed) throw refuse(`is not a whole baseline: ${parsed.problem}`);
  const head = headSchema.safeParse(parsed.value);
  if (!head.success) throw refuse("is not a baseline. Make one with audit --save-baseline.");
  if (head.data.version > VERSION) throw refuse("was saved by a newer Dealwright. Upgrade, or save it again.");
  const body = bodySchema.safeParse(parsed.value, FIRST_FAULT_ONLY);
  if (!body.success) throw refuse(`is damaged at ${body.error.issues[0]?.path.join(".")}. Save it again.`);
  const hashes = new Set(body.data.findings);
  return { counts: body.data.counts, has: (id, remark) => hashes.has(hashOfRemark(id, remark)) };
}
