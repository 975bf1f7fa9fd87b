"""The shape of all that London shows: board, options, view, scores and effects."""

from typing import Annotated, Literal, NotRequired, TypedDict

Color = Literal["purple", "blue", "pink", "green"]
StationSymbol = Literal["circle", "triangle", "square", "pentagon", "central"]
AskedSymbol = Literal["circle", "triangle", "square", "pentagon", "any"]
Power = Literal["double_section", "joker", "switch", "circle"]
Objective = Literal[
    "eight_interchanges",
    "all_districts",
    "all_tourist_sites",
    "all_center_stations",
    "six_thames_crossings",
]
Card = Literal[
    "underground_circle",
    "underground_triangle",
    "underground_square",
    "underground_pentagon",
    "underground_joker",
    "street_circle",
    "street_triangle",
    "street_square",
    "street_pentagon",
    "street_joker",
    "switch",
]


class BoardStation(TypedDict):
    id: Annotated[str, "Column and row from the top left, such as D3."]
    x: Annotated[int, "The column, from 0 at the left to 9."]
    y: Annotated[int, "The row, from 0 at the top to 9."]
    symbol: Annotated[StationSymbol, "The central station matches every card."]
    district: str
    tourist: Annotated[bool, "Whether it is a tourist site."]
    departure: Annotated[Color | None, "The colour whose line starts here."]


class BoardSection(TypedDict):
    """A place where a section may be drawn, in either direction."""

    stations: Annotated[list[str], "The ids of its two stations."]
    thames: Annotated[bool, "Whether it passes under the Thames."]


class DistrictBorders(TypedDict):
    """The grid lines between the nine main districts. Each corner station is a district too."""

    x: list[float]
    y: list[float]


class Interchanges(TypedDict):
    """A number for each size of interchange."""

    two_lines: int
    three_lines: int
    four_lines: int


class ScoreTables(TypedDict):
    thames_crossing: Annotated[int, "Points for each section under the Thames."]
    tourist_visits: Annotated[list[int], "Points for 0, 1, 2… visits. More visits add nothing."]
    interchanges: Annotated[Interchanges, "Points for each station that lines share."]
    objective: Annotated[int, "Points for each objective met."]
    solo_option_penalty: Annotated[int, "Taken from a solo total for each option that is on."]
    solo_ratings: Annotated[list[int], "The highest rated total of ratings 1 to 5. More is 6."]


class BoardObjective(TypedDict):
    id: Objective
    name: str
    description: str
    target: Annotated[int, "The progress that meets it."]


class BoardPower(TypedDict):
    id: Power
    name: str
    description: str


class Board(TypedDict):
    """The printed sheet and the game's tables."""

    stations: list[BoardStation]
    sections: list[BoardSection]
    thames: Annotated[list[list[float]], "The river's course as [x, y] points."]
    district_borders: DistrictBorders
    districts: Annotated[list[str], "The ids of the 13 districts."]
    colors: list[Color]
    cards: Annotated[list[Card], "The deck of every round."]
    scoring: ScoreTables
    objectives: list[BoardObjective]
    powers: list[BoardPower]


class Options(TypedDict):
    objectives: Annotated[bool, "Whether two shared objectives are in play."]
    powers: Annotated[bool, "Whether each pencil has a power."]


class LineScore(TypedDict):
    color: Color
    districts: Annotated[int, "Districts where the line has a station."]
    max_stations: Annotated[int, "Its most stations in one district. A circled one counts twice."]
    thames_crossings: int
    points: Annotated[int, "districts × max_stations + 2 × thames_crossings."]


class ObjectiveProgress(TypedDict):
    id: Objective
    progress: Annotated[int, "How far the sheet has come, from 0 to `target`."]
    target: int
    met: bool


class Score(TypedDict):
    """The score of a sheet as it stands."""

    total: Annotated[int, "The sum of the four `_points` fields."]
    lines: Annotated[list[LineScore], "In the order played, with the line being drawn."]
    line_points: int
    tourist_visits: Annotated[int, "One for each tourist site on each line."]
    tourist_points: int
    interchanges: Annotated[Interchanges, "How many stations are on 2, 3 and 4 lines."]
    interchange_points: int
    objectives: Annotated[list[ObjectiveProgress], "One for each objective in play."]
    objective_points: int
    rated_total: NotRequired[
        Annotated[int, "In a solo game's result: `total` less 10 for each option that is on."]
    ]
    rating: NotRequired[Annotated[int, "In a solo game's result: from 1 to 6, the best."]]


Section = TypedDict("Section", {"from": str, "to": str})


class Line(TypedDict):
    color: Color
    sections: Annotated[list[Section], "In the order drawn."]
    stations: Annotated[list[str], "In the order reached. Empty while there is no section."]
    ends: Annotated[list[str], "Where a section may start with no switch."]
    power: Annotated[Power | None, "This pencil's power. Null with the option off."]
    power_used: bool
    circled: Annotated[str | None, "The station marked with the circle power."]


class Sheet(TypedDict):
    pencil: Annotated[Color, "The colour that the seat holds this round."]
    pencils: Annotated[list[Color], "The seat's colours for rounds 1 to 4."]
    to_act: Annotated[bool, "Whether the seat has still to answer this turn."]
    second_section: Annotated[
        AskedSymbol | None, "While the second section of a double is pending: its symbol."
    ]
    lines: Annotated[list[Line], "In the order played. The last one is this round's."]
    score: Score


class Ask(TypedDict):
    """What a turn asks for."""

    cards: Annotated[list[Card], "The turn's card, after the switch if one came with it."]
    symbol: Annotated[AskedSymbol, "Where a section must lead. A joker asks for `any`."]
    switch: Annotated[bool, "Whether a line may branch. Never on turns 1 and 2."]


class View(TypedDict):
    """A position. All is public but the order of the cards not yet flipped."""

    seat: NotRequired[Annotated[int, "In a seat's view: the index of its own sheet."]]
    round: Annotated[int, "From 1 to 4."]
    turn: Annotated[int, "From 1 in each round, which has 5 to 10."]
    controller: Annotated[int, "The seat that flips this round's cards. It has no effect on play."]
    flipped: Annotated[list[Card], "This round's cards so far, in order, this turn's included."]
    remaining: Annotated[list[Card], "This round's other cards, sorted by name."]
    ask: Annotated[Ask | None, "Null once the game has ended."]
    last_turn: Annotated[bool, "Whether this turn shows the round's fifth underground card."]
    objectives: Annotated[list[Objective], "The two in play. Empty with the option off."]
    powers: Annotated[dict[Color, Power], "Each pencil's power. Empty with the option off."]
    sheets: Annotated[list[Sheet], "One for each seat."]


class CardsFlipped(TypedDict):
    """A turn has opened."""

    type: Literal["cards_flipped"]
    cards: Annotated[list[Card], "One card, or the switch and the card after it."]


class RoundScored(TypedDict):
    """A round has ended."""

    type: Literal["round_scored"]
    round: int
    points: Annotated[list[int], "What each seat's line of that round is worth."]
    scores: Annotated[list[int], "Each seat's running score."]


class GameOver(TypedDict):
    """The fourth round has ended."""

    type: Literal["game_over"]
    winners: Annotated[list[int], "The seats that won. They share the win if there are several."]


Effect = CardsFlipped | RoundScored | GameOver


class DistrictStops(TypedDict):
    id: str
    stations: Annotated[list[str], "The line's stations there, in the order reached."]


class LineItems(TypedDict):
    """What a line's score counts."""

    color: Color
    districts: Annotated[list[DistrictStops], "In the order reached."]
    circled: Annotated[str | None, "The station that counts twice, also by an unused circle."]
    thames: Annotated[list[Section], "Its sections under the Thames."]
    tourist_sites: list[str]


class Interchange(TypedDict):
    station: str
    lines: Annotated[int, "How many lines share it."]
    points: int


class SoloRating(TypedDict):
    handicap: Annotated[int, "10 for each option that is on."]
    rated_total: Annotated[int, "The total less the handicap."]
    rating: Annotated[int, "From 1 to 6, the best."]
    next_rating_at: Annotated[int | None, "The rated total of the next rating. Null at the best."]


class Progress(TypedDict):
    """How a seat stands."""

    score: Annotated[Score, "As if the game ended now, so with an unused circle placed."]
    line: Annotated[LineScore, "What the line in hand scores so far."]
    objectives: list[ObjectiveProgress]
    solo: Annotated[SoloRating | None, "Null with more than one seat."]
    circle: Annotated[str | None, "Where an unused circle would place itself now."]
    lines: Annotated[list[LineItems], "In the order played."]
    interchanges: Annotated[list[Interchange], "In the order of the board's stations."]


PowerFate = Literal["kept", "spent", "lost", "placed"]


class Preview(TypedDict):
    """What an action would change."""

    points: Annotated[int, "The change in the total: the sum of the four `_points` fields."]
    line_points: int
    tourist_points: int
    interchange_points: int
    objective_points: int
    districts: Annotated[list[str], "The districts that are new to the line."]
    max_stations: Annotated[int, "The change in the line's most stations in one district."]
    thames_crossings: Annotated[int, "1 for a section under the Thames."]
    tourist_sites: Annotated[list[str], "The tourist sites that are new to the line."]
    interchanges: Annotated[list[str], "The stations that it newly shares with earlier lines."]
    objectives: Annotated[list[Objective], "Those that it meets."]
    ends_turn: Annotated[bool, "Whether the seat has then answered the card."]
    power: Annotated[
        PowerFate | None,
        "What becomes of an unused power. At the round's end it is `lost` or, if it is a circle, "
        "`placed` by itself. Null if there is none.",
    ]
