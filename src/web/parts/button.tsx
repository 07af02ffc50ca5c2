import type { ComponentChildren, VNode } from "preact";

interface Props {
  readonly look?: "usual" | "primary" | "danger" | "plain";
  /** A busy button keeps the focus, which a disabled one would drop. */
  readonly isBusy?: boolean;
  /** A fuller name for screen readers. It must hold the visible words. */
  readonly label?: string;
  /** Without it, the button submits its form. */
  readonly onClick?: () => unknown;
  readonly children: ComponentChildren;
}

export function Button({ look = "usual", isBusy, label, onClick, children }: Props): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={`button ${look}`}
      aria-disabled={isBusy || undefined}
      aria-label={label}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
