import type { Verdict } from "../../conduct/verdict.ts";

/** What the server answers to an upload. Its schema says what each field is. */
export interface AuditReply {
  readonly negotiations: number;
  readonly broken: number;
  readonly unchecked: number;
  readonly notUnderstood: number;
  readonly toolMap: string | null;
  readonly rules: readonly { name: string; summary: string; broken: number; unchecked: number }[];
  readonly unreadable: number;
  readonly errors: readonly { line: number; error: string }[];
  readonly report: string | null;
  readonly results: readonly (Verdict & { id: string; agreed: boolean; deal: Record<string, unknown> | null })[];
}
