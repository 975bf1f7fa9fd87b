"""The shapes of all that Europe shows: board, options, views, scores and effects."""

from typing import Annotated, Literal, NotRequired, TypedDict

Card = Literal["white", "pink", "red", "orange", "yellow", "green", "blue", "black", "locomotive"]
RouteColor = Literal["white", "pink", "red", "orange", "yellow", "green", "blue", "black", "gray"]
Preset = Literal["house", "published"]
FailedTunnel = Literal["lose_cards", "keep_cards"]
Phase = Literal["opening", "turn", "second_pick", "tunnel", "tickets", "finished"]
Ending = Literal["last_round", "all_passed", "turn_limit"]
TunnelOutcome = Literal["pending", "claimed", "abandoned"]
LabelSide = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
CardCounts = Annotated[dict[Card, int], "How many cards of each colour, with no zeros."]


class City(TypedDict):
    id: str
    name: str
    lat: Annotated[float, "With `lon`, 0 on a map of no real place."]
    lon: float
    x: Annotated[float, "From the left edge of the map."]
    y: Annotated[float, "From the top edge of the map."]
    label: Annotated[LabelSide, "The side that has room for the name."]


class Route(TypedDict):
    id: str
    cities: list[str]
    length: int
    color: Annotated[RouteColor, "A gray route takes any one colour."]
    tunnel: bool
    locomotives: Annotated[int, "The fewest locomotives in a payment. Above 0 for a ferry."]
    points: int
    twin: Annotated[str | None, "The other track of a double route."]
    bend: Annotated[float, "How far to one side of the straight line to draw the midpoint."]


class Ticket(TypedDict):
    id: str
    cities: list[str]
    points: int
    long: bool


class ColorKey(TypedDict):
    """How to show a colour, also to players who cannot tell colours apart."""

    id: Card | Literal["gray"]
    hex: str
    symbol: Annotated[str, "The name of the colour's symbol."]
    glyph: Annotated[str, "The symbol as one character."]


class SeatColor(TypedDict):
    id: str
    hex: str
    mark: Annotated[str, "A letter to show on the seat's trains and stations."]


class Options(TypedDict):
    preset: Annotated[Preset, "Where the values that were not set came from."]
    trains: int
    starting_cards: int
    tickets_drawn: int
    failed_tunnel: FailedTunnel
    last_round_trains: int
    first_seat: int


class Rules(TypedDict):
    """The numbers by which this map is played."""

    station_costs: Annotated[
        list[int], "The cards that each of a seat's stations costs, in turn. Empty if it has none."
    ]
    unbuilt_station_points: int
    longest_path_points: Annotated[int, "0 if there is no such bonus."]
    most_tickets_points: Annotated[int, "For completing most tickets. 0 if there is no such bonus."]
    tunnel_cards: Annotated[int, "How many cards a tunnel turns."]
    opening_tickets: Annotated[
        int, "The regular tickets offered in the opening, beside a long one if the map has any."
    ]
    opening_keep: Annotated[int, "The fewest tickets to keep in the opening."]
    opening_returns: Annotated[
        bool, "Whether the other tickets of the opening go under the pile, or leave the game."
    ]
    draw_returns: Annotated[bool, "The same, for tickets that are drawn later and not kept."]
    double_route_seats: Annotated[int, "The fewest seats with which both tracks can be claimed."]
    deck: CardCounts
    options: Annotated[Options, "Those of a game that sets none."]
    presets: Annotated[dict[str, Options], "Those of a game that sets only `preset`."]


class Board(TypedDict):
    width: float
    height: float
    cities: list[City]
    routes: list[Route]
    tickets: list[Ticket]
    colors: Annotated[list[ColorKey], "The deck's colours in order, locomotives last."]
    gray: Annotated[ColorKey, "For routes that take any one colour."]
    seat_colors: Annotated[list[SeatColor], "By seat."]
    route_points: Annotated[dict[str, int], "Points by the length of a route."]
    credit: Annotated[str, "To be shown with a map that uses the coordinates."]
    land: Annotated[str, "The coast as an SVG path, filled even-odd. Empty if all is land."]
    rules: Rules


class CardTaken(TypedDict):
    """A face-up card went to the acting seat's hand."""

    type: Literal["card_taken"]
    slot: int
    card: Card


class SlotFilled(TypedDict):
    type: Literal["slot_filled"]
    slot: int
    card: Card


class FaceUpReplaced(TypedDict):
    """Three or more locomotives showed, so the face-up cards were discarded and dealt again."""

    type: Literal["face_up_replaced"]
    face_up: list[Card | None]


class DeckShuffled(TypedDict):
    """The discards became the deck."""

    type: Literal["deck_shuffled"]
    deck_size: int


class TunnelCardsTurned(TypedDict):
    type: Literal["tunnel_cards_turned"]
    route: str
    turned: list[Card]
    extra: Annotated[int, "How many more cards the tunnel costs."]


class TunnelAbandoned(TypedDict):
    type: Literal["tunnel_abandoned"]
    route: str
    cards_lost: bool


class RouteClaimed(TypedDict):
    type: Literal["route_claimed"]
    route: str
    points: int


class StationBuilt(TypedDict):
    type: Literal["station_built"]
    city: str


class TicketsDrawn(TypedDict):
    type: Literal["tickets_drawn"]
    count: Annotated[int, "A single ticket is kept at once. From more, the seat must choose."]


class LastRoundStarted(TypedDict):
    type: Literal["last_round_started"]
    turns_left: int


class TurnStarted(TypedDict):
    type: Literal["turn_started"]
    turn: int
    seat: int


class GameOver(TypedDict):
    type: Literal["game_over"]
    winners: list[int]


Effect = (
    CardTaken
    | SlotFilled
    | FaceUpReplaced
    | DeckShuffled
    | TunnelCardsTurned
    | TunnelAbandoned
    | RouteClaimed
    | StationBuilt
    | TicketsDrawn
    | LastRoundStarted
    | TurnStarted
    | GameOver
)


class CardDrawn(TypedDict):
    """The card that the seat drew from the deck."""

    type: Literal["card_drawn"]
    card: Card


class TicketsOffered(TypedDict):
    """The tickets that the seat drew, and must choose from."""

    type: Literal["tickets_offered"]
    tickets: list[str]


class TicketDrawn(TypedDict):
    """The single ticket that the seat drew, and so keeps."""

    type: Literal["ticket_drawn"]
    ticket: str


PrivateEffect = CardDrawn | TicketsOffered | TicketDrawn


class Cost(TypedDict):
    """What something costs. Locomotives are wild."""

    cards: int
    color: Annotated[Card | Literal["gray"], "`gray` is any one colour."]
    locomotives: Annotated[int, "How many of the cards must be locomotives."]


class ConcealedKeepTickets(TypedDict):
    """A `keep_tickets` action as everyone sees it: how many were kept, but not which."""

    type: Literal["keep_tickets"]
    count: int


class ShownAction(TypedDict):
    """An action less its secrets."""

    type: Literal[
        "keep_tickets",
        "draw_card",
        "take_card",
        "claim_route",
        "pay_tunnel",
        "abandon_tunnel",
        "draw_tickets",
        "build_station",
        "pass",
    ]
    count: NotRequired[Annotated[int, "How many tickets were kept."]]
    slot: NotRequired[int]
    route: NotRequired[str]
    city: NotRequired[str]
    cards: NotRequired[CardCounts]


class ShownEvent(TypedDict):
    """An action and what it caused, as in its event."""

    seat: int
    action: ShownAction
    effects: list[Effect]


ShownEvent.__name__ = "Move"  # The name of its schema, which clients are generated from.


class SeatView(TypedDict):
    """What everyone knows of a seat."""

    color: Annotated[str, "An id from the board's `seat_colors`."]
    score: Annotated[int, "Route points. At the end, the total."]
    trains: Annotated[int, "Trains left."]
    stations: Annotated[int, "Stations left."]
    cards: Annotated[int, "Cards in hand."]
    tickets: Annotated[int, "Tickets kept."]
    tickets_offered: Annotated[int, "Tickets that the seat is choosing from."]


class TunnelAttempt(TypedDict):
    seat: int
    route: str
    cards: Annotated[dict[Card, int], "The payment that was set aside."]
    turned: list[Card]
    extra: Annotated[int, "How many more cards the turned ones cost."]
    outcome: TunnelOutcome


class HeldTicket(TypedDict):
    id: str
    joined: Annotated[bool, "Whether the seat's own routes join its cities, without stations."]


class View(TypedDict):
    """The table. Only a seat's own view has `seat`, `hand`, `tickets` and `offered_tickets`."""

    phase: Annotated[
        Phase,
        "`opening`: all seats choose tickets. `turn`: a turn's first action is due. `second_pick`, "
        "`tunnel` and `tickets`: the seat must take another card, settle a tunnel or keep tickets.",
    ]
    options: Options
    turn: Annotated[int, "Counted from 1. It is 0 in the opening."]
    turn_seat: Annotated[int | None, "Whose turn it is. Null in the opening and at the end."]
    face_up: Annotated[list[Card | None], "Five slots. An empty one is null."]
    deck_size: int
    discard_size: int
    ticket_pile_size: int
    routes: Annotated[dict[str, int], "The seat that holds each claimed route."]
    closed_routes: Annotated[
        list[str], "Free tracks that this seat, or in the public view any seat, may never claim."
    ]
    stations: Annotated[dict[str, int], "The seat that has a station in each city."]
    seats: list[SeatView]
    tunnel: Annotated[TunnelAttempt | None, "The latest attempt, settled or not."]
    turns_left: Annotated[int | None, "In the last round, this turn included. Null before it."]
    passes: Annotated[int, "Passes in a row. The game ends when every seat has passed."]
    ending: Annotated[Ending | None, "Why the game ended."]
    last_move: Annotated[ShownEvent | None, "The latest action since the opening."]
    seat: NotRequired[int]
    hand: NotRequired[CardCounts]
    tickets: NotRequired[list[HeldTicket]]
    offered_tickets: NotRequired[Annotated[list[HeldTicket], "In the order drawn."]]


class ScoredTicket(TypedDict):
    id: str
    completed: Annotated[bool, "By the seat's own routes and the borrowed ones."]
    points: Annotated[int, "Negative if it is not completed."]


class BorrowedRoute(TypedDict):
    city: Annotated[str, "Where the station stands."]
    route: str


class Score(TypedDict):
    total: int
    route_points: int
    ticket_points: int
    tickets_completed: int
    station_points: int
    stations_built: int
    longest_path: Annotated[int, "In trains."]
    longest_path_points: int
    most_tickets_points: NotRequired[Annotated[int, "Only on a map with this bonus."]]
    tickets: list[ScoredTicket]
    borrowed_routes: Annotated[list[BorrowedRoute], "A station that would not help borrows none."]
    path: Annotated[list[str], "The routes of a longest path, in order."]
