import { InputError } from "../../base/errors.ts";
import { keyFingerprint, verifyReceipt } from "../../desk/receipt.ts";
import { readTextFile } from "../../formats/text-file.ts";
import { openLedger } from "../../ledger/open.ts";
import { type CommonOptions, type Define, EXIT } from "../command.ts";
import { printable, report } from "../output.ts";
import { renderVerification } from "../render-verification.ts";

const MAX_RECEIPT_BYTES = 2 ** 20;

export const define: Define = (command) => {
  command
    .option("--receipt <file>", "check a receipt on its own, with no ledger")
    .action(async (flags: CommonOptions & { receipt?: string }) => {
      const ok =
        flags.receipt === undefined ? await verifyLedger(flags) : await verifyReceiptFile(flags.receipt, flags);
      if (!ok) process.exitCode = EXIT.checkFailed;
    });
};

async function verifyLedger(flags: CommonOptions): Promise<boolean> {
  const ledger = await openLedger();
  const verification = await ledger.verify().finally(() => ledger.close());
  await report(flags, verification, renderVerification);
  return verification.ok;
}

async function verifyReceiptFile(path: string, flags: CommonOptions): Promise<boolean> {
  const text = await readTextFile(path, MAX_RECEIPT_BYTES);
  let receipt: unknown;
  try {
    receipt = JSON.parse(text);
  } catch {
    throw new InputError("invalid_file", `${path} is not JSON, so it is not a receipt.`);
  }
  const signed = verifyReceipt(receipt) ? { key: keyFingerprint(receipt), ...receipt.statement } : undefined;
  await report(flags, { ...signed, ok: signed !== undefined }, () =>
    signed
      ? printable(
          `The receipt is as key ${signed.key} signed it: ${JSON.stringify(signed.terms)}, closed at ${signed.closedAt}.`,
        )
      : "The receipt does not match its signature. It was altered, or is not a receipt.",
  );
  return signed !== undefined;
}
