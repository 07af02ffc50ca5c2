import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { signedOut } from "./api/request.ts";
import { AuditPage } from "./audit/audit-page.tsx";
import { HomePage } from "./home/home-page.tsx";
import { SignInPage } from "./home/sign-in-page.tsx";
import { AmendPage } from "./mandate/amend-page.tsx";
import { StartPage } from "./mandate/start-page.tsx";
import { Announcer } from "./parts/announcer.tsx";
import { Frame } from "./parts/frame.tsx";
import { DeadEnd } from "./parts/page.tsx";
import { QuotesPage } from "./quotes/quotes-page.tsx";
import { type Route, routeOf } from "./routes.ts";
import { TalkPage } from "./talk/talk-page.tsx";

export function App(): VNode {
  const [hash, setHash] = useState(location.hash);
  const [isSignedIn, setSignedIn] = useState(true);
  useEffect(() => signedOut.listen(() => setSignedIn(false)), []);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const route = routeOf(hash);
  return (
    <>
      <Frame route={route} isSignedIn={isSignedIn}>
        {isSignedIn ? <Screen key={hash} route={route} /> : <SignInPage onSignedIn={() => setSignedIn(true)} />}
      </Frame>
      <Announcer />
    </>
  );
}

function Screen({ route }: { readonly route: Route }): VNode {
  const [fault] = useErrorBoundary((error) => reportError(error));
  if (fault) return <DeadEnd title="This page could not be drawn">Nothing is lost. Reload it to try again.</DeadEnd>;
  switch (route.page) {
    case "home":
      return <HomePage />;
    case "start":
      return <StartPage isPractice={route.isPractice} name={route.template} />;
    case "talk":
      return <TalkPage id={route.id} />;
    case "mandate":
      return <AmendPage id={route.id} />;
    case "quotes":
      return <QuotesPage id={route.id} />;
    case "audit":
      return <AuditPage />;
    case "missing":
      return <DeadEnd title="There is no such page">The link may have been cut short.</DeadEnd>;
  }
}
