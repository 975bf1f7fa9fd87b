// The score of a London sheet.
import { sum, unique } from "./common.mjs";

export const lineStations = (line) => unique(line.sections.flatMap(({ from, to }) => [from, to]));

function byDistrict(game, ids) {
  const counts = new Map();
  for (const { district } of ids.map((id) => game.stations.get(id))) {
    counts.set(district, (counts.get(district) ?? 0) + 1);
  }
  return counts;
}

/** Where a circle goes that is still unused when the round ends. */
export function circleAtEnd(game, line) {
  const counts = byDistrict(game, lineStations(line));
  const most = Math.max(...counts.values());
  return lineStations(line).find((id) => counts.get(game.stations.get(id).district) === most) ?? null;
}

function scoreLine(game, line) {
  const counts = byDistrict(game, [...lineStations(line), ...(line.circled ? [line.circled] : [])]);
  const districts = counts.size;
  const max_stations = Math.max(0, ...counts.values());
  const underThames = ({ from, to }) => game.places.get([from, to].sort().join("-")).thames;
  const thames_crossings = line.sections.filter(underThames).length;
  const points = districts * max_stations + 2 * thames_crossings;
  return { color: line.color, districts, max_stations, thames_crossings, points };
}

export function scoreSheet(game, sheet) {
  const { scoring } = game.board;
  const lines = sheet.lines.map((line) => scoreLine(game, line));
  const visits = sheet.lines.flatMap(lineStations).map((id) => game.stations.get(id));
  const reached = unique(visits);
  const linesAt = (station) => visits.filter((each) => each === station).length;
  const shared = (count) => reached.filter((station) => linesAt(station) === count).length;
  const interchanges = { two_lines: shared(2), three_lines: shared(3), four_lines: shared(4) };
  const tourist_visits = visits.filter((station) => station.tourist).length;

  const progressOf = {
    eight_interchanges: sum(Object.values(interchanges)),
    all_districts: unique(reached.map((station) => station.district)).length,
    all_tourist_sites: reached.filter((station) => station.tourist).length,
    all_center_stations: reached.filter((station) => station.district === "center").length,
    six_thames_crossings: sum(lines.map((line) => line.thames_crossings)),
  };
  const objectives = game.objectives.map((id) => {
    const { target } = game.board.objectives.find((each) => each.id === id);
    return { id, progress: Math.min(progressOf[id], target), target, met: progressOf[id] >= target };
  });

  const points = {
    line_points: sum(lines.map((line) => line.points)),
    tourist_points: scoring.tourist_visits[Math.min(tourist_visits, 10)],
    interchange_points: 2 * shared(2) + 5 * shared(3) + 9 * shared(4),
    objective_points: 10 * objectives.filter((objective) => objective.met).length,
  };
  return { total: sum(Object.values(points)), ...points, lines, tourist_visits, interchanges, objectives };
}
