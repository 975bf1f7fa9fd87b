/** The options that methods share, and how they become a call. */

import { type Call, newIdempotencyKey } from "./transport.js";

export interface CallOptions {
  /** Ends the call and its retries, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface ChangeOptions extends CallOptions {
  /** Made for you unless given. Give your own to repeat a call safely after a crash. */
  idempotencyKey?: string;
}

export interface TokenOption {
  /** A seat's or the host's token. Without one, the client's API key is sent. */
  token?: string;
}

export interface HintOptions extends CallOptions {
  bot?: string;
  /** In a finished game: the moment to rank the choices of. */
  version?: number;
}

/** A GET whose other options are its query, under the names that the service gives them. */
export function read(path: string, options: TokenOption & ChangeOptions): Call {
  const { token, signal, idempotencyKey: _, ...query } = options;
  return { method: "GET", path, token, signal, query };
}

/** The call with an idempotency key, so that it is safe to repeat. */
export function change(call: Call, options: ChangeOptions): Call {
  return { ...call, idempotencyKey: options.idempotencyKey || newIdempotencyKey() };
}

export function gamePath(gameId: string, ...rest: (string | number)[]): string {
  return `/v1/games/${[gameId, ...rest].map(segment).join("/")}`;
}

export function segment(value: string | number): string {
  // No escape keeps these from being read as another path.
  if (/^\.{0,2}$/.test(String(value ?? ""))) throw new TypeError(`"${value}" is not an id.`);
  return encodeURIComponent(value);
}
