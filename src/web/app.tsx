import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { signedOut } from "./api/request.ts";
import { AuditPage } from "./audit/audit-page.tsx";
import { HomePage } from "./home/home-page.tsx";
import { SignInPage } from "./home/sign-in-page.tsx";
import { AmendPage } from "./mandate/amend-page.tsx";
import { StartPage } from "./mandate/start-page.tsx";
import { NegotiationPage } from "./negotiation/negotiation-page.tsx";
import { Announcer } from "./parts/announcer.tsx";
import { Frame } from "./parts/frame.tsx";
import { DeadEnd } from "./parts/page.tsx";
import { type AppPlace, placeOf } from "./places.ts";
import { QuotesPage } from "./quotes/quotes-page.tsx";

export function App(): VNode {
  const [hash, setHash] = useState(location.hash);
  const [isSignedIn, setSignedIn] = useState(true);
  useEffect(() => signedOut.listen(() => setSignedIn(false)), []);
  // Before the first paint, or a link that is followed at once would change only the address.
  useLayoutEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const place = placeOf(hash);
  return (
    <>
      <Frame place={place} isSignedIn={isSignedIn}>
        {isSignedIn ? <Screen key={hash} place={place} /> : <SignInPage onSignedIn={() => setSignedIn(true)} />}
      </Frame>
      <Announcer />
    </>
  );
}

function Screen({ place }: { readonly place: AppPlace }): VNode {
  const [fault] = useErrorBoundary((error) => reportError(error));
  if (fault) return <DeadEnd title="This page could not be drawn">Nothing is lost. Reload it to try again.</DeadEnd>;
  switch (place.page) {
    case "home":
      return <HomePage />;
    case "start":
      return <StartPage isPractice={place.isPractice} name={place.template} />;
    case "negotiation":
      return <NegotiationPage id={place.id} />;
    case "mandate":
      return <AmendPage id={place.id} />;
    case "quotes":
      return <QuotesPage id={place.id} />;
    case "audit":
      return <AuditPage />;
    case "missing":
      return <DeadEnd title="There is no such page">The link may have been cut short.</DeadEnd>;
  }
}
