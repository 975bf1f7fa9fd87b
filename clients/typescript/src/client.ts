import { Api } from "./api.js";
import { Seat } from "./seat.js";
import { type ClientOptions, Transport } from "./transport.js";

/** A connection to one Signalbox service. */
export class Client extends Api {
  constructor(options: ClientOptions = {}) {
    if (typeof options !== "object") throw new TypeError("Give the URL as new Client({ url }).");
    super(new Transport(options));
  }

  get url(): string {
    return this.transport.url;
  }

  /** The seat that a token holds. Makes no request. `progress` adds that to its views. */
  seat(
    gameId: string,
    token: string | null | undefined,
    options: { progress?: boolean } = {},
  ): Seat {
    if (!token) throw new TypeError("A seat needs a token. Bots and open seats have none.");
    return new Seat(this.transport, gameId, token, options.progress);
  }
}
