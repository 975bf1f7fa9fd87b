// Sentences say only what is true.

import assert from "node:assert/strict";
import { test } from "node:test";

import { loss } from "../../../clients/web/static/js/london/words.js";
import { verdict } from "../../../clients/web/static/js/table/review.js";
import * as story from "../../../clients/web/static/js/table/story.js";
import { seatName } from "../../../clients/web/static/js/words.js";

const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const seat = (name, more) => ({ name, open: !name && !more?.bot, ready: true, ...more });

function ended(seats, ranks, totals) {
  const scores = totals.map((total) => ({ total }));
  const game = { status: "finished", seats, outcome: { ranks }, result: { scores } };
  const how = story.howItEnded(game, () => "the tie-break decides");
  return plain([story.headline(game, []), ...how].join(" | "));
}

test("the log names whoever had the seat at the time", () => {
  const events = [
    { type: "seat_joined", seat: 1, name: "Mallory" },
    { type: "seat_left", seat: 1, bot: null },
    { type: "seat_joined", seat: 1, name: "Bo" },
    { type: "seat_renamed", seat: 1, name: "Bob" },
    { type: "seat_left", seat: 2, bot: null },
    { type: "bot_seated", seat: 2, bot: "beginner" },
    { type: "action", seat: 1, by: "player" },
    { type: "seat_left", seat: 1, bot: "greedy" },
    { type: "action", seat: 1, by: "bot" },
  ];
  const first = { seats: [seat("Ada"), seat(null), seat("Cy", { ready: false })] };
  const told = story.casts(first, events).map((cast, at) => {
    const say = events[at].by ? story.mover : story.seatEvent;
    return plain(say(cast, events[at]));
  });
  assert.deepEqual(told, [
    "Mallory joined.",
    "Mallory is no longer at the table.",
    "Bo joined.",
    "Bo is now called Bob.",
    "Cy declined.",
    "A bot took an open seat.",
    "Bob",
    "Bob left the game.",
    "A bot, for Bob,",
  ]);
});

test("the end names no winner who is out, and calls nobody last", () => {
  const out = (name, forfeited) => seat(name, { forfeited });
  assert.equal(
    ended([seat("Ada"), seat("Bo", { left: true })], [1, 2], [3, 120]),
    "Ada wins | Bo left, which ranks below playing on.",
  );
  assert.equal(
    ended([out("Di", "timed_out"), out("Ed", "timed_out")], [1, 1], [0, 0]),
    "Game over | Di and Ed ran out of time.",
  );
  assert.equal(
    ended([seat("Ada"), out("Di", "resigned"), out("Ed", "timed_out")], [1, 2, 3], [9, 9, 9]),
    "Ada wins | Di resigned and Ed ran out of time, which ranks below playing on.",
  );
  assert.equal(ended([out("Ada", "resigned")], [1], [4]), "Game over | Ada resigned.");
  assert.equal(
    ended([seat("Ada"), seat("Bo")], null, [4, 0]),
    "Called off | The game was called off, so nobody wins.",
  );
  assert.equal(
    ended([seat("Ada"), seat("Bo")], [2, 1], [4, 4]),
    "Bo wins | Level on 4 points: the tie-break decides.",
  );
  assert.equal(
    ended([seat("Ada"), seat("Bo")], [1, 1], [4, 4]),
    "Ada and Bo share the win | Level on 4 points: no tie-break splits them.",
  );
});

test("a name that shows nothing is its seat's number", () => {
  for (const name of ["\u200b", "\u3164", "\u2800 ", "\u202e", "\ufe0f\u0301", "\u115f\u1160"]) {
    assert.equal(plain(seatName({ seats: [seat("Ada"), seat(name)] }, 1)), "Player 2");
  }
  for (const name of ["😀", "李", "é", "."]) {
    assert.equal(plain(seatName({ seats: [seat("Ada"), seat(name)] }, 1)), name);
  }
});

test("a lost seat is explained by what ended it", () => {
  const why = (...types) =>
    story.howSeatWasLost(
      types.map((type) => ({ type, seat: 1 })),
      1,
    );
  assert.equal(why("seat_joined", "seat_left"), "The host removed you from this game.");
  assert.match(why("seat_joined", "token_added", "seat_left"), /or you left on another device/);
  assert.match(why("token_added", "token_replaced"), /signed out/);
  assert.match(why("bot_seated"), /given to a bot/);
});

test("the review faults only a move that is worse, and says by how much", () => {
  const table = { advice: ({ to }) => `draw ${to}`, loss };
  const values = { A: 100, B: 99.98, C: 91.5 };
  const ranked = Object.entries(values).map(([to, value]) => ({ action: { to }, value }));
  const of = (action) => verdict(table, { action }, ranked);
  assert.equal(of({ to: "A", slot: 3 }), "The expert would do the same.");
  assert.equal(of({ to: "B" }), "That is as good as the expert's choice, to draw A.");
  assert.equal(of({ to: "C" }), "The expert would draw A, for about 9 points more in the end.");
});
