/** A failure that is expected and explained. `code` is stable; `message` names the cause and what to do. */
export class DealwrightError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = "DealwrightError";
    this.code = code;
  }
}

/** Bad input or usage, or a request that the record refuses. Exit status 2. */
export class InputError extends DealwrightError {
  override name = "InputError";
}

/** A model, agent or database could not be reached. Exit status 3. */
export class UnreachableError extends DealwrightError {
  override name = "UnreachableError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
