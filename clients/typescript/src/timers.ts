/** Timers that obey the caller's AbortSignal and leave no listener on it. */

// setTimeout fires at once when it is given more than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** A signal that aborts with the caller's, when a step takes too long, or on `close`. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly #outer: AbortSignal | undefined;
  readonly #abort = () => this.#controller.abort(this.#outer?.reason);
  readonly signal = this.#controller.signal;

  constructor(outer: AbortSignal | undefined) {
    outer?.throwIfAborted();
    outer?.addEventListener("abort", this.#abort);
    this.#outer = outer;
  }

  /** Awaits a step that obeys `signal`, and aborts it with `reason()` after `ms`. */
  async within<T>(ms: number, step: Promise<T>, reason: () => Error): Promise<T> {
    const expire = () => this.#controller.abort(reason());
    const timer = ms <= LONGEST_TIMER_MS ? setTimeout(expire, ms) : undefined;
    try {
      return await step;
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    this.#outer?.removeEventListener("abort", this.#abort);
    this.#controller.abort();
  }
}
