// What was uploaded for an audit: one bare file, or a form with several and perhaps a mandate and a tool map.
import { InputError } from "../../base/errors.ts";
import { suggestion } from "../../base/words.ts";
import type { ImportOptions } from "../../formats/importers/importer.ts";
import { parseToolMapText } from "../../formats/logs/tools/tool-map-file.ts";
import { parseMandateText } from "../../formats/mandate-file.ts";

export interface AuditUpload extends Pick<ImportOptions, "mandate" | "tools"> {
  readonly files: readonly { readonly name: string; readonly bytes: Uint8Array }[];
}

const FIELDS = ["file", "mandate", "tools"];

export async function uploadIn(bytes: Uint8Array, name: string, contentType = ""): Promise<AuditUpload> {
  if (!/^multipart\/form-data\b/i.test(contentType)) return { files: [{ name, bytes }] };
  const refuse = (why: string): InputError => new InputError("invalid_request", why);
  const body = new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "content-type": contentType } });
  const form = await body.formData().catch(() => Promise.reject(refuse("The form is damaged, or was cut short.")));
  form.forEach((_, field) => {
    if (!FIELDS.includes(field))
      throw refuse(`The form has an unknown field, "${field}". ${suggestion(field, FIELDS)}`);
  });
  const filesUnder = (field: string, fallback: string): File[] =>
    form.getAll(field).map((value) => (typeof value === "string" ? new File([value], fallback) : value));
  async function parsed<T>(field: string, parse: (text: string, name: string) => T): Promise<T | undefined> {
    const [file, another] = filesUnder(field, field);
    if (another) throw refuse(`The form has "${field}" twice. Keep one.`);
    return file && parse(await file.text(), file.name);
  }
  const files = filesUnder("file", name);
  if (files.length === 0) throw refuse('The form has no "file" to audit.');
  return {
    files: await Promise.all(
      files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    ),
    mandate: await parsed("mandate", parseMandateText),
    tools: await parsed("tools", parseToolMapText),
  };
}
