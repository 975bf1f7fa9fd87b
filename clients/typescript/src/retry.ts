/** How long to pause between the attempts of a request. */

/** When to give up. */
export interface Retry {
  /** Failures in a row that end a call, a wait or a stream. 1 turns retries off. Default 7. */
  attempts: number;
  /** The first pause. Each one after it is twice as long, and each is cut by up to half. */
  firstDelayMs: number;
  maxDelayMs: number;
  /** A `Retry-After` above this is thrown with its error instead of being waited out. */
  maxRetryAfterMs: number;
}

export function withDefaults(given: Partial<Retry> = {}): Retry {
  const { attempts = 7, firstDelayMs = 250, maxDelayMs = 8000, maxRetryAfterMs = 60_000 } = given;
  if (!(attempts >= 1)) throw new RangeError("attempts must be at least 1.");
  if (!(Math.min(firstDelayMs, maxDelayMs, maxRetryAfterMs) >= 0)) {
    throw new RangeError("A delay cannot be negative.");
  }
  return { attempts, firstDelayMs, maxDelayMs, maxRetryAfterMs };
}

export function backOffMs(retry: Retry, failures: number): number {
  const longest = Math.min(retry.firstDelayMs * 2 ** Math.min(failures - 1, 32), retry.maxDelayMs);
  return longest * (1 - Math.random() / 2);
}

/** The pause that a Retry-After header asks for, in either of its two forms. */
export function retryAfterMs(header: string | null): number | undefined {
  if (header === null) return undefined;
  const pause = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(pause) ? undefined : Math.max(0, pause);
}
