/**
 * The share of its room that a party has yet to give up at a time from 0 to 1. An exponent below 1 holds out and
 * then gives way; above 1 it gives way at once (Faratin, Sierra and Jennings, 1998).
 */
export function roomLeft(time: number, exponent: number): number {
  return 1 - (exponent === 1 ? time : time ** (1 / exponent));
}
