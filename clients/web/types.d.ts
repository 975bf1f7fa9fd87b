// The types that the table's JSDoc comments name. Those of the API come from its OpenAPI document.

type Api = import("../typescript/src/openapi").components["schemas"];

// Code that serves both games does not look inside their parts.
type Game = Omit<Api["Game"], "state" | "you" | "result"> & {
  state: any;
  you: { seat: number; decision: number; legal_actions?: any[] } | null;
  result: { winners: number[]; scores: any[] } | null;
};
type GameEvent = Pick<Api["Event"], "version" | "seat"> & {
  type: string;
  effects: any[];
  action?: any;
  by?: string;
  name?: string;
  bot?: string | null;
};
type Ruleset = Omit<Api["RulesetSummary"], "options" | "default_options"> & {
  board: any;
  options: { properties: Record<string, OptionSchema & { anyOf?: OptionSchema[] }> };
  default_options: Record<string, unknown>;
};
type OptionSchema = { enum?: (string | null)[]; minimum?: number; maximum?: number };

interface London {
  board: Api["LondonBoard"];
  view: Api["LondonView"];
  score: Api["LondonScore"];
  action: Api["LondonAction"];
  draw: Api["LondonDrawAction"];
  effect: Api["LondonEffect"];
}

interface Europe {
  board: Api["EuropeBoard"];
  route: Api["EuropeRoute"];
  view: Api["EuropeView"];
  score: Api["EuropeScore"];
  action: Api["EuropeAction"];
  effect: Api["EuropeEffect"];
}
type CardCounts = Record<string, number | null>; // Only a request may hold a null.

type Props = Record<string, any>;
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Content = Tag | string | number | false | null | undefined | Content[];

/** One stay on a page. */
interface Visit {
  /** Aborted when the page is left. */
  signal: AbortSignal;
  redraw(): void;
  reopen(): void;
}
type Page = () => Content;
type Session = import("./static/js/table/session.js").Session;

type HeldSeat = { seat: number; token: string };
interface SavedGame {
  id: string;
  ruleset: string;
  created_at: string;
  invite: string | null;
  seats: HeldSeat[];
}

/** All that a ruleset's folder gives to the rest of the table. */
interface Drawing {
  blurb: string;
  howToPlay: string[];
  /** Labels for options and their values, by id. */
  optionWords: Record<string, string>;
  cover(board: any): Tag;
  open(session: Session, board: any): Table;
}

/** One game on show. */
interface Table {
  scene(): Scene;
  /** An action event in words, to follow the player's name. */
  deed(event: GameEvent): string;
  /** An action in words, to follow "Hint:". */
  advice(action: any): string;
  /** An effect as a sentence, or null to leave it out of the log. */
  effect(effect: any): string | null;
}

interface Scene {
  prompt: Content;
  controls: Content;
  board: Content;
  panels: Content;
}
