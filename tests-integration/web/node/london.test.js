// London's move in hand, on positions that the rules library has played (see test_under_node.py).

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { marks } from "../../../clients/web/static/js/london/marks.js";
import { Pencil } from "../../../clients/web/static/js/london/pencil.js";
import { Moves, sameAction } from "../../../clients/web/static/js/table/moves.js";
import { FakeReferee, seeded } from "./referee.js";

const { board, named, played } = JSON.parse(readFileSync(process.env.POSITIONS, "utf8"));
const POWER = { button: "power" };
const PASS = { button: "pass" };

function sit({ view, legal }) {
  const referee = new FakeReferee(legal);
  const session = {
    game: { state: view },
    latest: { status: "playing" },
    seat: 0,
    toAct: true,
    legalActions: legal,
    replay: {},
    preview: () => undefined,
  };
  const pencil = new Pencil(session, board);
  const moves = new Moves(pencil, referee);
  return {
    referee,
    moves,
    pencil,
    marks: () => marks(session, pencil, moves),
    async tap(...taps) {
      for (const tap of taps) {
        moves.tap(typeof tap === "string" ? { station: tap } : tap);
        await referee.answer();
      }
    },
    async hint(action) {
      referee.advice = action;
      moves.askForHint();
      await referee.answer();
    },
  };
}

function draw(section, power) {
  const [from, to] = section.split("-");
  return { type: "draw", from, to, ...(power && { power }) };
}

function same(actions, expected) {
  assert.ok(sameAction(actions, expected), JSON.stringify({ actions, expected }));
}

test("no run of taps, hints, refusals and late answers sends a move that was not shown", async () => {
  const seen = { tapped: 0, confirmed: 0, hinted: 0, powers: 0, circles: 0, refused: 0 };
  const withCircles = played.filter(({ legal }) => legal.some(({ type }) => type === "circle"));
  for (let seed = 1; seed <= 1000; seed++) {
    const random = seeded(seed * 7919);
    const position = random.of(seed % 4 ? played : withCircles);
    const { referee, moves, marks, pencil } = sit(position);
    const { legal } = position;
    referee.confirms = random() < 0.1;
    const ways = () => {
      const move = random.of(legal);
      const near = move.to ? [move.from, move.to] : random.of(board.sections).stations;
      const other = random() < 0.3 ? [random.of(board.sections).stations] : [];
      return [near, ...other].map((stations) => ({ stations, away: random() * 17 }));
    };
    const taps = [
      () => ({ station: random.of(board.stations).id }),
      () => ({ station: random.of([...pencil.line.stations, ...pencil.line.ends]) }),
      ...["from", "to", "to", "station"].map((part) => () => ({
        station: random.of(legal)[part] ?? "F4",
      })),
      () => ({ ways: ways() }),
      () => (pencil.line.power && !pencil.line.power_used ? POWER : PASS),
    ];

    for (let step = 0; step < 25; step++) {
      const { pick, stage, shown, hint } = moves;
      const [lit, count, decision] = [marks().lit, referee.sent.length, referee.decision];
      const dice = random();
      const tap = dice < 0.5 ? random.of(taps)() : null;
      const confirmed = !tap && dice < 0.58 ? random.of(random() < 0.8 ? shown : legal) : null;
      if (tap) moves.tap(tap);
      else if (dice < 0.58) moves.confirm(confirmed);
      else if (dice < 0.7) ((referee.advice = random.of(legal)), moves.askForHint());
      else if (dice < 0.73) moves.cancel();
      else if (dice < 0.74) referee.moveOn();
      else {
        referee.refuses = random() < 0.4;
        await referee.answer(Math.floor(random() * referee.waiting));
      }

      const sent = referee.sent.slice(count);
      const where = JSON.stringify({ seed, step, pick, stage, tap, sent });
      const check = (holds, what) => assert.ok(holds, `${what}: ${where}`);
      if (tap && stage !== "sending") check(!moves.hint, "A hint outlasted a tap");
      if (tap && stage === "sending") check(referee.ignored.pop(), "No sign of an ignored tap");
      if (dice >= 0.74 && moves.refusal && decision === referee.decision) {
        check(moves.pick.start === pick.start, "A refusal changed the start");
        seen.refused += 1;
      }
      if (sent.length === 0) continue;
      const [move] = sent;
      check(sent.length === 1 && stage !== "sending", "Two moves at once");
      check(
        legal.some((action) => sameAction(action, move)),
        "Not legal",
      );
      same(moves.shown, [move]);
      seen.powers += Boolean(move.power);
      seen.circles += move.type === "circle";
      if (!tap) {
        check(move === confirmed && shown.includes(move), "Sent with no word from the player");
        seen.confirmed += 1;
        continue;
      }
      if (tap.station) check(tap.station === (move.to ?? move.station), "Not the tapped station");
      if (tap.button) check(tap.button === move.type, "Not the pressed button");
      if (tap.ways) {
        const near = tap.ways.some(({ stations }) => sameAction(stations, [move.from, move.to]));
        check(near, "Not a section near the tap");
      }
      if (move === hint) {
        seen.hinted += 1;
        continue;
      }
      seen.tapped += 1;
      check(!referee.confirms && move.type !== "circle", "It should have asked");
      check(!move.power || pick.armed, "A power was spent unasked");
      if (move.type === "pass") continue;
      if (tap.station && pick.start) check(move.from === pick.start, "Not the chosen start");
      const wasLit = lit.some((other) => sameAction(other, move));
      // A section may be hidden behind a hint or a question, and is then the only one to there.
      const rivals = legal.filter(({ from, to }) => to === move.to && from !== move.from);
      const plain = rivals.filter(({ power }) => !power || pick.armed);
      if (tap.station && !pick.start) check(plain.length === 0, "One of several was guessed");
      if (tap.station && stage === "picking") check(wasLit, "It was not lit");
    }
  }
  for (const [kind, count] of Object.entries(seen)) assert.ok(count > 10, `Too few ${kind}`);
});

test("a start chosen after a hint is the start", async () => {
  const table = sit(named.a1);
  await table.hint(draw("H6-F4"));
  await table.tap("G3", "F4");
  same(table.referee.sent, [draw("G3-F4")]);
});

test("the power's button counts after a hint without the power", async () => {
  const table = sit(named.b1);
  const hint = named.b1.legal.find(({ to, power }) => to === "E7" && !power);
  await table.hint(hint);
  await table.tap(POWER, "E7");
  same(table.referee.sent, [{ ...hint, power: "double_section" }]);
});

test("a section drawn by hand after a hint spends no power", async () => {
  const table = sit(named.q2);
  await table.hint(named.q2.legal.find(({ to, power }) => to === "I5" && power) ?? named.q2.hint);
  await table.tap("J4", "I5");
  same(table.referee.sent, [draw("J4-I5")]);
});

test("an end from which nothing fits is lit as the cause, and stays the start", async () => {
  const table = sit(named.c2);
  await table.tap("E4");
  assert.ok(table.marks().station("E4").cause);
  await table.tap("E1");
  same([table.referee.sent, table.referee.explained], [[], [draw("E4-E1")]]);
});

test("a refused start stays the start", async () => {
  const table = sit(named.long);
  await table.tap("E5", "F5");
  assert.deepEqual(table.referee.sent, []);
  same(table.referee.explained.at(-1), draw("E5-F5"));
  await table.tap("E6", "F5");
  same(table.referee.sent, [draw("E6-F5")]);
});

test("a tap where an unlit way crosses a lit one asks which, and explains the unlit one", async () => {
  const table = sit(named.short);
  const ways = [
    ["C5", "E5"],
    ["E4", "C6"],
  ].map((stations) => ({ stations, away: 1 }));
  await table.tap({ ways });
  same(table.moves.shown, [draw("C5-E5"), draw("C6-E4")]);
  table.moves.confirm(table.moves.shown.find(({ to }) => to === "E5"));
  same([table.referee.sent, table.referee.explained], [[], [draw("C5-E5")]]);
});

test("an unlit dotted way is explained, from the line's end", async () => {
  const table = sit(named.short);
  await table.tap({ ways: [{ stations: ["E5", "C5"], away: 3 }] });
  same(table.referee.explained, [draw("C5-E5")]);
});

test("a station of the line with the card's symbol is taken for the goal", async () => {
  const table = sit(named.hook);
  await table.tap("C5");
  same(table.referee.explained, [draw("B5-C5")]);
});

test("closing a loop is explained, and a second tap changes the start", async () => {
  const table = sit(named.hook);
  await table.tap("B5", "C4");
  same(table.referee.explained, [draw("B5-C4")]);
  assert.equal(table.moves.pick.start, "B5");
  await table.tap("C4");
  assert.equal(table.moves.pick.start, "C4");
});

test("a circle and an unarmed power ask first, and a pass does not", async () => {
  const early = played.find(({ legal }) => legal.some(({ type }) => type === "circle"));
  const circle = early.legal.find(({ type }) => type === "circle");
  const table = sit(early);
  await table.tap(POWER, circle.station);
  same([table.moves.stage, table.moves.shown, table.referee.sent], ["confirming", [circle], []]);
  await table.tap(PASS);
  same(table.referee.sent, [{ type: "pass" }]);
});

test("the second section of a hinted double is hinted next", async () => {
  const table = sit(named.b1);
  const hint = named.b1.legal.find(({ power }) => power);
  await table.hint(hint);
  table.referee.advice = named.b1.legal[0];
  await table.tap(hint.to);
  await table.referee.answer();
  same([table.referee.sent, table.moves.hint], [[hint], named.b1.legal[0]]);
});
