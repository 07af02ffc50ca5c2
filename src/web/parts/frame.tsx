import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/api.ts";
import { connection, followServer } from "../api/live.ts";
import { signedOut } from "../api/request.ts";
import { useAction } from "../hooks/use-action.ts";
import { forgetKept } from "../hooks/use-kept.ts";
import { type AppPlace, PAGE_LINKS } from "../places.ts";
import { Button } from "./button.tsx";
import { ProblemNotice } from "./notice.tsx";

interface Props {
  readonly place: AppPlace;
  readonly isSignedIn: boolean;
  readonly children: ComponentChildren;
}

/** What every page has around it. */
export function Frame({ place, isSignedIn, children }: Props): VNode {
  const [isConnected, setConnected] = useState(true);
  const leaving = useAction();
  useEffect(() => connection.listen(setConnected), []);
  useEffect(() => {
    if (!isSignedIn) return;
    setConnected(true);
    // Some pages fetch nothing, and nobody should fill in a form only to be told to sign in.
    api.session().catch(() => {});
    return followServer();
  }, [isSignedIn]);

  const places = [
    { label: "Negotiations", link: PAGE_LINKS.home, isCurrent: place.page === "home" },
    { label: "Practise", link: PAGE_LINKS.start(true), isCurrent: place.page === "start" && place.isPractice },
    { label: "Audit", link: PAGE_LINKS.audit, isCurrent: place.page === "audit" },
  ];
  async function signOut(): Promise<void> {
    await api.signOut();
    forgetKept();
    signedOut.send();
  }
  return (
    <>
      <header class="masthead">
        <a class="brand" href={PAGE_LINKS.home}>
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>Dealwright</span>
        </a>
        {isSignedIn && (
          <nav aria-label="Main">
            {places.map(({ label, link, isCurrent }) => (
              <a key={link} href={link} aria-current={isCurrent ? "page" : undefined}>
                {label}
              </a>
            ))}
          </nav>
        )}
      </header>
      <div class="offline" role="status">
        {isSignedIn && !isConnected && <p>Dealwright is not answering. Trying again; what you type is kept.</p>}
      </div>
      <main>{children}</main>
      <footer class="colophon">
        <p>Dealwright drafts, and you send. Your limits are never put in a reply.</p>
        {isSignedIn && (
          <Button look="plain" onClick={() => leaving.run(signOut)}>
            Sign out
          </Button>
        )}
        <ProblemNotice text={leaving.problem} />
      </footer>
    </>
  );
}
