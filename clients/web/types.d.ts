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
  private_effects?: any[];
  action?: any;
  by?: string;
  reason?: string;
  seconds?: number;
  bot?: string | null;
};
type Ruleset = Omit<Api["RulesetSummary"], "options" | "default_options"> & {
  board: any;
  options: { properties: Record<string, OptionSchema & { anyOf?: OptionSchema[] }> };
  default_options: Record<string, unknown>;
};
type Timing = Pick<Game, "clock" | "turn_seconds" | "forfeit_after_timeouts">;
/** What makes one game's rules differ from another's of the same ruleset. */
type Terms = { seats: number; options: Record<string, any> };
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
  /** What is open over the page. */
  dialog: { title: string; content(): Content } | null;
  redraw(): void;
  reopen(): void;
}
/** `tools` go in the masthead. */
type Page = () => { body: Content; tools?: Content };
type Session = import("./static/js/table/session.js").Session;

/** `spare` is the token in the seat's link for another device. */
type HeldSeat = { seat: number; token: string; spare?: string };
/** 0.1.0 stored the first five fields, so any other must stay optional. */
interface SavedGame {
  id: string;
  ruleset: string;
  created_at: string;
  invite: string | null;
  seats: HeldSeat[];
  host?: string;
  /** The id of a rematch that was declined. */
  declined?: string | null;
  /** Whether the player has been told to keep a link to the seat. */
  reminded?: boolean;
}
/** A request, with its idempotency key. */
type Unanswered = { key: string; body: any };

/** All that a family's folder gives to the rest of the table. */
interface Drawing {
  blurb: string;
  /** Labels for options and their values, by id. */
  optionWords: Record<string, string>;
  /** What the chosen options mean, in a sentence. */
  optionsNote(board: any, terms: Terms): string;
  rules(board: any, terms: Terms): Content;
  cover(ruleset: Ruleset): Tag;
  open(session: Session, ruleset: Ruleset): Table;
}

/** One game on show. */
interface Table {
  scene(): Scene;
  /** An action event in words, to follow the player's name. */
  deed(event: GameEvent): string;
  /** An action in words, to follow "Hint:". */
  advice(action: any): string;
  /** What an action can cost, or nothing. */
  caution(action: any): string;
  /** An effect as a sentence, or null to leave it out of the log. */
  effect(effect: any): string | null;
  /** What to announce of an event, if anything. */
  news(event: GameEvent): string | null | undefined;
  /** Why one score beats others of the same total. */
  tieBreak(winner: any, beaten: any[]): string;
  /** Drops what the player has picked but not played. */
  cancel(): void;
}

interface Scene {
  prompt: Content;
  controls: Content;
  board: Content;
  /** The cards, which stay in view with the board. */
  tray: Content;
  question?: Content;
  /** Panels that belong with the cards, where there is room. */
  aside?: Content;
  /** The final score. */
  result: Content;
  panels: Content;
}
