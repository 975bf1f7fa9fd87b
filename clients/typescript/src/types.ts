/** Names for the shapes that are generated from the service's OpenAPI document. */

import type { components, operations } from "./openapi.js";

/** Every schema of the document by its name, such as `Schemas["LondonView"]`. */
export type Schemas = components["schemas"];

/** The query parameters of an operation, by its id. */
export type Query<Name extends keyof operations> = NonNullable<
  operations[Name]["parameters"]["query"]
>;
type Seated<G extends Game> = G extends unknown
  ? G & { you: Required<Pick<NonNullable<G["you"]>, "legal_actions">> }
  : never;

/** A service may have rulesets from outside, so any id is allowed. */
export type NewGame = Omit<Schemas["CreateGame"], "ruleset"> & {
  ruleset: Schemas["CreateGame"]["ruleset"] | (string & {});
};
export type JoinRequest = Schemas["JoinRequest"];
export type Action = Schemas["Action"];
export type GameFilter = Query<"list_games">;
export type GameQuery = Query<"get_game">;
export type EventQuery = Query<"get_events">;

/** Testing `ruleset` narrows `state`, `options`, `result` and the legal actions. */
export type Game = Schemas["Game"];
/** A game as a seat sees it. */
export type SeatGame = Seated<Game>;
/** The game after a change, with the events since the last update. */
export type GameUpdate = Schemas["GameMessage"];
export type SeatUpdate = GameUpdate & { game: SeatGame };
export type GameSummary = Schemas["GameSummary"];
export type GamePage = Schemas["GameList"];
export type CreatedGame = Schemas["CreatedGame"];
export type JoinedGame = Schemas["JoinedGame"] & { game: SeatGame };
/** Later services may send events of other types. Skip those. */
export type GameEvent = Schemas["Event"];
export type EventPage = Schemas["EventPage"];
export type Hint = Schemas["Hint"]["actions"][number];
export type GameRecord = Schemas["Record"];
export type Replay = Schemas["Verdict"];
export type Ruleset = Schemas["Ruleset"];
export type RulesetSummary = Schemas["RulesetSummary"];
export type Problem = Schemas["Problem"];
export type ProblemType = Schemas["ProblemType"];
export type FieldError = NonNullable<Problem["errors"]>[number];
export type Health = Schemas["Health"];
export type Readiness = Schemas["Readiness"];
