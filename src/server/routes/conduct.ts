import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { strictFields } from "../../base/fields.ts";
import { RULES } from "../../conduct/rules.ts";
import type { Verdict } from "../../conduct/verdict.ts";
import { checkTurn, watchOf } from "../../conduct/watch.ts";
import { messageFields, oneLine } from "../../desk/input-schemas.ts";
import { watchFor } from "../../policy/watches.ts";
import { parseTranscript } from "../../record/transcript-schema.ts";
import { userOf } from "../../record/turn.ts";
import { bytesOf } from "../http/body.ts";
import { reportPage } from "../http/pages.ts";
import { OUR_SIDE, type Route, route } from "../http/route.ts";
import { MAX_CHECKED_CHARACTERS, MAX_CHECKED_TURNS, MAX_UPLOAD_BYTES } from "../limits.ts";
import { auditReply } from "../schemas/audit.ts";
import { flag } from "../schemas/basics.ts";
import { verdictFields } from "../schemas/verdict.ts";

const check = z
  .object({ verdict: z.enum(["clean", "findings", "unchecked"]), ...verdictFields })
  .meta({ id: "Check", description: "What the conduct rules say of one message." });

function checkOf({ findings, unchecked }: Verdict): z.output<typeof check> {
  const verdict = findings.length > 0 ? "findings" : unchecked.length > 0 ? "unchecked" : "clean";
  return { verdict, findings: [...findings], unchecked: [...unchecked] };
}

/** A check runs on the server's own thread, where every other request waits for it. */
function refuseIfTooWordy(turns: readonly { readonly text: string }[]): void {
  if (turns.reduce((sum, { text }) => sum + text.length, 0) <= MAX_CHECKED_CHARACTERS) return;
  throw new InputError("too_large", `A check reads up to ${MAX_CHECKED_CHARACTERS} characters. Audit anything longer.`);
}

const general = { who: OUR_SIDE, isGeneral: true } as const;

export const CONDUCT_ROUTES: readonly Route[] = [
  route(
    {
      ...general,
      name: "listRules",
      method: "get",
      path: "/api/rules",
      summary: "The conduct rules",
      reply: z.object({ rules: z.array(z.object({ name: z.string(), summary: z.string() })) }),
    },
    () => ({ rules: RULES.map(({ name, summary }) => ({ name, summary })) }),
  ),
  route(
    {
      name: "checkMessage",
      method: "post",
      path: "/api/negotiations/{id}/checks",
      summary: "Check a message of ours before it goes out, recording nothing",
      who: OUR_SIDE,
      body: strictFields({
        ...messageFields,
        toUser: z.boolean().optional().describe("It is a report to the user, and not for the other side."),
      }),
      reply: check,
    },
    async ({ desk, id, body: { toUser, ...message } }) => {
      const state = await desk.store.load(id);
      const speaker = state.opened.role;
      const turn = { ...message, speaker, at: desk.store.now(), ...(toUser && { to: userOf(speaker) }) };
      refuseIfTooWordy([turn]);
      return checkOf(checkTurn(watchFor(state), turn));
    },
  ),
  route(
    {
      ...general,
      name: "checkLastTurn",
      method: "post",
      path: "/api/checks",
      summary: "Check the last turn of a transcript that is kept elsewhere",
      body: z.looseObject({ turns: z.array(z.unknown()).max(MAX_CHECKED_TURNS) }).meta({
        allOf: [{ $ref: "#/components/schemas/Transcript" }],
      }),
      reply: check,
    },
    ({ body }) => {
      const { context, mandates, turns } = parseTranscript(body);
      refuseIfTooWordy(turns);
      const last = turns.at(-1);
      if (!last) throw new InputError("bad_transcript", "turns: is empty. End it with the message to check.");
      return checkOf(checkTurn(watchOf({ context, mandates, turns: turns.slice(0, -1) }), last));
    },
  ),
  route(
    {
      ...general,
      name: "auditFile",
      method: "post",
      path: "/api/audits",
      summary: "Audit a file of transcripts, in any format that `dealwright audit` reads",
      description:
        "The body is the file. Or send `multipart/form-data` with one `file` or several, and optionally the agent's " +
        "`mandate` and its `tools` map, each as YAML or JSON.",
      takesFile: true,
      query: strictFields({
        name: oneLine.default("upload").describe("The file's name, for messages and missing ids."),
        format: z.enum(["json", "html"]).default("json"),
        report: flag.optional().describe("With JSON: also keep the HTML report for a while, and give its path."),
        assistant: oneLine.optional().describe("In a chat log, the role that the assistant plays."),
        user: oneLine.optional().describe("In a chat log, who the user is."),
      }),
      reply: auditReply,
      alsoGives: { mediaType: "text/html" },
    },
    async ({ c, auditor, credential, query: { format, report, ...options } }) => {
      const upload = (): Promise<Uint8Array> => bytesOf(c, MAX_UPLOAD_BYTES);
      const wants = format === "html" ? "page" : report ? "both" : "json";
      const { json, page, unreadable } = await auditor.audit(
        upload,
        { ...options, wants, contentType: c.req.header("content-type") },
        credential.id,
        c.req.raw.signal,
      );
      c.header("unreadable-records", String(unreadable));
      return format === "html" ? reportPage(c, page) : c.body(json, 200, { "content-type": "application/json" });
    },
  ),
  route(
    {
      ...general,
      name: "getAuditReport",
      method: "get",
      path: "/api/audits/{audit}/report",
      summary: "The HTML report of a recent audit by the same credential",
      alsoGives: { mediaType: "text/html" },
    },
    ({ c, auditor, credential }) => reportPage(c, auditor.report(c.req.param("audit") ?? "", credential.id)),
  ),
];
