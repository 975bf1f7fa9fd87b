/** What the client throws. Every error has a `code`; the class says what to do about it. */

import { retryAfterMs } from "./retry.js";
import type { FieldError, Problem } from "./types.js";

export interface ErrorDetails {
  status?: number;
  problem?: Problem;
  retryAfterMs?: number;
  cause?: unknown;
}

/** A request that did not succeed. `message` is fit to show to a player. */
export class SignalboxError extends Error {
  protected static readonly defaultCode: string = "error";
  override readonly name: string = "SignalboxError";
  /** The service's stable code, or one of the client's own for an error with no `problem`. */
  readonly code: string;
  readonly status: number | undefined;
  readonly problem: Problem | undefined;
  /** The facts in the message as plain data, to translate it or to show its cause. */
  readonly params: Record<string, unknown>;
  readonly errors: FieldError[];
  /** Which of a record's actions was refused. */
  readonly actionIndex: number | undefined;
  readonly retryAfterMs: number | undefined;
  /** The key that the request had. Pass it again to repeat a call whose outcome is unknown. */
  idempotencyKey: string | undefined;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, "cause" in details ? { cause: details.cause } : undefined);
    this.code = details.problem?.code ?? new.target.defaultCode;
    this.status = details.status;
    this.problem = details.problem;
    this.params = details.problem?.params ?? {};
    this.errors = details.problem?.errors ?? [];
    this.actionIndex = details.problem?.action_index;
    this.retryAfterMs = details.retryAfterMs;
  }
}

/** The request is malformed. `errors` points at each wrong field. */
export class InvalidRequest extends SignalboxError {
  override readonly name: string = "InvalidRequest";
}

/** The rules refuse the action. `code` names the rule. */
export class IllegalAction extends SignalboxError {
  override readonly name: string = "IllegalAction";
}

/** The token, invite or API key is missing or wrong, or lacks this right. */
export class NotAllowed extends SignalboxError {
  protected static override readonly defaultCode: string = "forbidden";
  override readonly name: string = "NotAllowed";
}

/** There is no such game, ruleset or seat. */
export class NotFound extends SignalboxError {
  override readonly name: string = "NotFound";
}

/** The game is in no state for this: not started, over, full, or waiting for another seat. */
export class Conflict extends SignalboxError {
  override readonly name: string = "Conflict";
}

/** The seat has acted since the view that this move answers. Read the game and choose again. */
export class StaleDecision extends Conflict {
  override readonly name: string = "StaleDecision";
}

/** Too many requests, also after the retries. `retryAfterMs` says how long to wait. */
export class RateLimited extends SignalboxError {
  protected static override readonly defaultCode: string = "rate_limited";
  override readonly name: string = "RateLimited";
}

/** The service or a proxy kept failing. A change may or may not have been made. */
export class Unavailable extends SignalboxError {
  protected static override readonly defaultCode: string = "unavailable";
  override readonly name: string = "Unavailable";
}

/** No reply came. A change may or may not have been made. */
export class Unreachable extends Unavailable {
  protected static override readonly defaultCode: string = "unreachable";
  override readonly name: string = "Unreachable";
}

/** A stream has sent nothing for too long. */
export class Silent extends Unreachable {}

/** The reply is not one of Signalbox's. The URL is probably wrong. */
export class UnexpectedResponse extends SignalboxError {
  protected static override readonly defaultCode: string = "unexpected_response";
  override readonly name: string = "UnexpectedResponse";
}

/** The seat's turn did not come within the time given. */
export class WaitTimeout extends SignalboxError {
  protected static override readonly defaultCode: string = "wait_timeout";
  override readonly name: string = "WaitTimeout";
}

const BY_CODE = new Map<string, typeof SignalboxError>([
  ["stale_decision", StaleDecision],
  ["invalid_request", InvalidRequest],
  ["idempotency_key_reused", InvalidRequest],
  ["unsupported_rules_version", InvalidRequest],
]);
const BY_STATUS = new Map<number, typeof SignalboxError>([
  [400, InvalidRequest],
  [401, NotAllowed],
  [403, NotAllowed],
  [404, NotFound],
  [409, Conflict],
  [413, InvalidRequest],
  [422, IllegalAction],
]);

/** The error that a reply other than a success stands for. */
export function errorFor(response: Response, text: string): SignalboxError {
  const { status } = response;
  const body = parseObject(text);
  const problem = typeof body?.["code"] === "string" ? (body as Problem) : undefined;
  const kind = kindOf(status, problem);
  if (!kind) return unreadable(response, text);
  return new kind(problem?.detail ?? `The server answered ${status}.`, {
    status,
    problem,
    retryAfterMs: retryAfterMs(response.headers.get("Retry-After")),
  });
}

function kindOf(status: number, problem?: Problem): typeof SignalboxError | undefined {
  if (status === 429) return RateLimited;
  if (status === 408 || status >= 500) return Unavailable;
  return problem && (BY_CODE.get(problem.code) ?? BY_STATUS.get(status) ?? SignalboxError);
}

/**
 * The error for a body that is not what was asked for. JSON that breaks off was cut on its way.
 * Not every proxy lets HTTP show that, and Chromium hides it if what it could unpack of a gzipped
 * body happens to be as long as the Content-Length.
 */
export function unreadable(response: Response, text: string): SignalboxError {
  const cut = response.headers.get("Content-Type")?.includes("json") && parse(text) === undefined;
  if (!cut) return unexpected(response);
  return new Unreachable(`The reply from ${response.url || "the server"} was cut short.`);
}

export function unexpected({ url, status, type }: Response): UnexpectedResponse {
  const answer = type === "opaqueredirect" ? "a redirect" : `status ${status}`;
  const message = `${url || "The server"} did not answer as Signalbox does: ${answer}.`;
  return new UnexpectedResponse(message, { status });
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  const value = parse(text);
  return typeof value === "object" && value && !Array.isArray(value) ? { ...value } : undefined;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
