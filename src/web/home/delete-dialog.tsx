import type { VNode } from "preact";
import { api } from "../api/api.ts";
import { forgetKept } from "../hooks/use-kept.ts";
import { announce } from "../parts/announcer.tsx";
import { Dialog } from "../parts/dialog.tsx";

interface Props {
  readonly id: string;
  readonly title: string;
  readonly onDeleted: () => unknown;
  readonly onClose: () => void;
}

export function DeleteDialog({ id, title, onDeleted, onClose }: Props): VNode {
  async function erase(): Promise<void> {
    await api.delete(id);
    forgetKept(`${id}/`);
    await onDeleted();
    // Once the dialog has closed. The button that had the focus went with its row.
    setTimeout(() => {
      document.querySelector("h1")?.focus();
      announce(`Deleted ${title}.`);
    });
  }
  return (
    <Dialog title={`Delete “${title}”?`} confirm="Delete for good" isDangerous onConfirm={erase} onClose={onClose}>
      <p>
        Its messages, your mandate and any receipt are erased. This cannot be undone, and the other side is not told.
      </p>
    </Dialog>
  );
}
