import { splitThread } from "../../language/thread.ts";
import type { Define } from "../command.ts";
import { readPastedMessage } from "../input.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

interface Flags extends DeskFlags {
  readonly unsent?: boolean;
  readonly mine?: boolean;
  readonly thread?: boolean;
  readonly me?: string;
}

export const define: Define = (command) => {
  onNegotiation(command)
    .option("--unsent", "they wrote again before you sent the last draft")
    .option("--mine", "the message is one that you sent yourself")
    .option("--thread", "the input is a whole thread of both sides' messages")
    .option("--me <name>", "with --thread: your name or address in it")
    .action(async (id: string, flags: Flags) => {
      const text = await readPastedMessage(flags.mine ? "your message" : flags.thread ? "the thread" : "their message");
      const thread = flags.thread
        ? splitThread(text, { me: flags.me }).map(({ side, text }) => ({ from: side, text }))
        : undefined;
      const messages = flags.mine ? [{ from: "us" as const, text }] : thread;
      await printStatusAfter(
        flags,
        (desk) => (messages ? desk.receiveThread(id, messages, flags) : desk.receive(id, text, flags)),
        { heard: !flags.mine },
      );
    });
};
