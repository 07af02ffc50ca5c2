import { InputError } from "../base/errors.ts";
import type { ThreadMessage } from "./steps.ts";

export function threadOf(_text: string, _me: string | undefined): ThreadMessage[] {
  throw new InputError("not_built", "Splitting a pasted thread is not built yet.");
}
