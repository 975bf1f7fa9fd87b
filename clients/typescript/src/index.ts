/** A client for the Signalbox referee. */

export type { CallOptions, ChangeOptions, HintOptions, TokenOption } from "./calls.js";
export { Client } from "./client.js";
export {
  Conflict,
  IllegalAction,
  InvalidRequest,
  NotAllowed,
  NotFound,
  RateLimited,
  SignalboxError,
  StaleDecision,
  Unavailable,
  UnexpectedResponse,
  Unreachable,
  WaitTimeout,
} from "./errors.js";
export type { FollowOptions } from "./follower.js";
export type { Retry } from "./retry.js";
export type { Seat } from "./seat.js";
export { type ClientOptions, newIdempotencyKey } from "./transport.js";
export type * from "./types.js";
