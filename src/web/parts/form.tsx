import type { ComponentChildren, VNode } from "preact";

interface Props {
  readonly class?: string;
  readonly onSubmit: () => unknown;
  readonly children: ComponentChildren;
}

/** If handing it in marks any field as wrong, the first such field gets the focus. */
export function Form({ onSubmit, children, class: look = "stack" }: Props): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    onSubmit();
    requestAnimationFrame(() => {
      const wrong = form.querySelector<HTMLElement>("[aria-invalid]");
      wrong?.closest("details")?.setAttribute("open", "");
      wrong?.focus();
    });
  }
  return (
    <form class={look} noValidate onSubmit={submit}>
      {children}
    </form>
  );
}
