import type { Mandate } from "./mandate.ts";
import type { Role } from "./terms.ts";

/** Who pays, and who is paid. The first pair that names a role gives its counterpart. */
const PAIRS: readonly (readonly [payer: Role, earner: Role])[] = [
  ["buyer", "seller"],
  ["tenant", "landlord"],
  ["employer", "candidate"],
  ["client", "freelancer"],
  ["customer", "vendor"],
  ["buyer", "supplier"],
  ["buyer", "dealer"],
  ["client", "contractor"],
  ["client", "consultant"],
  ["employer", "employee"],
  ["recruiter", "worker"],
  ["renter", "landlord"],
  ["shipper", "carrier"],
  ["guest", "host"],
];

export function counterpartOf(mandate: Pick<Mandate, "role" | "counterpart">): Role {
  const role = mandate.role.toLowerCase();
  return (
    mandate.counterpart ?? PAIRS.find((pair) => pair.includes(role))?.find((name) => name !== role) ?? "other side"
  );
}

/** The way that a role usually wants the price to go, for transcripts that do not say. */
export function usualPreference(role: Role): "low" | "high" | undefined {
  const name = role.toLowerCase();
  const pair = PAIRS.find((roles) => roles.includes(name));
  return pair && (pair[0] === name ? "low" : "high");
}
