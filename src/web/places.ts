export type AppPlace =
  | { readonly page: "home" | "audit" | "missing" }
  | { readonly page: "start"; readonly isPractice: boolean; readonly template: string | undefined }
  | { readonly page: "negotiation" | "mandate" | "quotes"; readonly id: string };

export const PAGE_LINKS = {
  home: "#/",
  audit: "#/audit",
  start: (isPractice: boolean, template = ""): string => `#/${isPractice ? "practise" : "new"}/${template}`,
  negotiation: (id: string): string => `#/n/${id}`,
  mandate: (id: string): string => `#/n/${id}/mandate`,
  quotes: (id: string): string => `#/n/${id}/quotes`,
};

export function placeOf(hash: string): AppPlace {
  const [first, second, third] = hash.split("/").slice(1).filter(Boolean);
  if (first === undefined) return { page: "home" };
  if (first === "audit") return { page: "audit" };
  if (first === "new" || first === "practise") return { page: "start", isPractice: first !== "new", template: second };
  if (first !== "n" || second === undefined || !/^[\w-]+$/.test(second)) return { page: "missing" };
  return { page: third === "mandate" || third === "quotes" ? third : "negotiation", id: second };
}

export function goTo(link: string): void {
  location.hash = link;
}
