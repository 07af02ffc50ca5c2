export { DealwrightError, InputError, UnreachableError } from "./base/errors.ts";
export type { Mandate } from "./deal/mandate.ts";
