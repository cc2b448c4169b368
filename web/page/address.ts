// The part of a link after `#`. docs/page.md describes the format, in which old links must keep working.

import type { Source } from "../generated/slidebase.js";

/** A game as text, which may have mistakes. */
export interface Address {
  source: Source;
  goal?: string;
  start?: string;
  notation?: string;
  moves?: string;
  at?: string;
  aids?: string;
}

const KEYS = [
  "puzzle",
  "file",
  "metric",
  "goal",
  "start",
  "notation",
  "moves",
  "at",
  "aids",
] as const;
type Parts = Partial<Record<(typeof KEYS)[number], string>>;

export function parseAddress(hash: string): Address {
  const given = new URLSearchParams(hash.slice(1));
  const parts: Parts = Object.fromEntries(
    KEYS.map((key) => [key, given.get(key) || undefined]),
  );
  const { puzzle = "minus-cube", file, metric, ...game } = parts;
  return { source: file ? { file, metric } : { puzzle, metric }, ...game };
}

/** The names in a link that mean nothing to this page. */
export function strangeKeys(hash: string): string[] {
  const keys = [...new URLSearchParams(hash.slice(1)).keys()];
  return keys.filter((key) => !KEYS.some((known) => known === key));
}

export function formatAddress(address: Address): string {
  const parts: Parts = { ...address.source, ...address };
  const given = KEYS.flatMap((key) => (parts[key] ? [[key, parts[key]]] : []));
  const query = new URLSearchParams(given).toString();
  // A fragment may hold / , : ( ) and ? as they are, and reads better so.
  const readable = query.replace(/%(2F|2C|3A|28|29|3F)/g, decodeURIComponent);
  // Chat programs take a link's last punctuation for the sentence's.
  const escape = (mark: string): string =>
    `%${(mark === "+" ? " " : mark).charCodeAt(0).toString(16).toUpperCase()}`;
  return `#${readable.replace(/[^a-z0-9]$/i, escape)}`;
}
