// The types that the table's JSDoc comments name. Those of the API come from its OpenAPI document.

type Api = import("../typescript/src/openapi").components["schemas"];

// Code that serves both games does not look inside their parts.
type Game = Omit<Api["Game"], "state" | "you" | "result"> & {
  state: any;
  you: { seat: number; decision: number; legal_actions?: any[]; progress?: any } | null;
  result: { winners: number[]; scores: any[] } | null;
};
type GameEvent = Pick<Api["Event"], "version" | "seat"> & {
  type: string;
  effects: any[];
  private_effects?: any[];
  action?: any;
  by?: string;
  name?: string;
  undone?: number[];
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
  progress: Api["LondonProgress"];
  preview: Api["LondonPreview"];
  effect: Api["LondonEffect"];
}

interface Europe {
  board: Api["EuropeBoard"];
  route: Api["EuropeRoute"];
  view: Api["EuropeView"];
  score: Api["EuropeScore"];
  progress: Api["EuropeProgress"];
  preview: Api["EuropePreview"];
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
  dialog: { title: string; content(): Content; asks?: boolean } | null;
  redraw(): void;
  /** Draws whichever page is open by now. */
  redrawCurrent(): void;
  reopen(): void;
}
/** `bar` and `tools` go in the masthead, which is always in view. */
type Page = () => { body: Content; bar?: Content; tools?: Content };
type Session = import("./static/js/table/session.js").Session;

/** `spare` is the token in the seat's link for another device. */
type HeldSeat = { seat: number; token: string; spare?: string };
type GameName = Pick<SavedGame, "id" | "ruleset" | "created_at">;
/** Browsers hold records with only the first five fields, so any other must stay optional. */
interface SavedGame {
  id: string;
  ruleset: string;
  created_at: string;
  invite: string | null;
  /** A seat may be here with several tokens, the likeliest first. */
  seats: HeldSeat[];
  hosts?: string[];
  /** Read where there is no `hosts`. */
  host?: string;
  /** How many invites had been replaced when `invite` was made. */
  invites_before?: number;
  /** The seat whose last token the service refused. */
  lost?: number;
  /** The rematch that has been given this game's tokens. */
  followed?: string;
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

/** Why a move is not allowed. `code` is the service's, or empty. */
type Refusal = { message: string; code: string; params: any; action?: any };

/** What a tap leads to: the next pick, and at most one of the rest. */
interface Step<Pick> {
  pick: Pick;
  /** A move. It asks first if it has a cost. One that is not legal gets the service's reason. */
  play?: any;
  /** As `play`, for a control that shows the whole move and its cost already. */
  send?: any;
  /** Legal moves, any of which the tap may have meant. */
  choose?: any[];
  /** Why the tap leads nowhere, where there is no move to ask the service about. */
  say?: string;
}

/** A game's move in hand. It needs no browser, and it never sees a hint: any tap replaces one. */
interface Machine<Pick, Tap> {
  /** The pick with which each decision starts. Picks are never changed in place. */
  empty: Pick;
  step(pick: Pick, tap: Tap): Step<Pick>;
  /** What a legal move risks or gives up, or nothing. Whether it has any must not need a preview. */
  cost(action: any): string;
  /** The pick that shows a hint. By default the empty one. */
  fill?(hint: any): Pick;
  /** Whether a tap is on what a hint marks, and means it. By default only "Play it" does. */
  marks?(tap: Tap, hint: any): boolean;
  /** Whether a hint is half of a plan, so that the next one follows unasked. */
  continues?(hint: any): boolean;
}

/** What `Moves` needs of the page and the service. Tests give one of their own. */
interface Referee {
  /** Changes whenever a press would answer something else than it did before. */
  readonly decision: string;
  readonly legalActions: any[];
  /** Whether the player wants every move to ask first. */
  readonly confirms: boolean;
  /** The move that has been sent for this decision, until it is answered. */
  readonly unanswered: any;
  act(action: any): Promise<Refusal | null>;
  whyNot(action: any): Promise<Refusal>;
  hint(): Promise<{ action?: any; next?: any; refusal?: Refusal }>;
  /** Shows that a press did nothing. */
  ignore(why: string): void;
  redraw(): void;
}

/** One game on show. */
interface Table {
  /** `new Moves(machine, session.referee)`. Every control that leads to a move calls its `tap`. */
  moves: import("./static/js/table/moves.js").Moves;
  scene(): Scene;
  /** An action event in words, to follow the player's name. */
  deed(event: GameEvent): string;
  /** Whether an action event was the last of its seat's turn. */
  endsTurn(event: GameEvent): boolean;
  /** An action in words, to follow "Hint:". */
  advice(action: any): string;
  /** What a move gains, from `session.preview`, or nothing. */
  worth(action: any): string;
  /** The action that the viewer sent, where its event shows less. For the review. */
  played?(event: GameEvent): any;
  /** A gap between two of a hint's values, to follow "for". Empty if it is too small to tell. */
  loss?(gap: number): string;
  /** An effect as a sentence, or null to leave it out of the log. */
  effect(effect: any): string | null;
  /** What to announce of an event, if anything. */
  news(event: GameEvent): string | null | undefined;
  /** Why one score beats others of the same total. */
  tieBreak(winner: any, beaten: any[]): string;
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
