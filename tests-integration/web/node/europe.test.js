// Europe's move in hand, on positions from test_europe_under_node.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Atlas } from "../../../clients/web/static/js/europe/atlas.js";
import { Turn } from "../../../clients/web/static/js/europe/turn.js";
import { advice } from "../../../clients/web/static/js/europe/words.js";
import { Moves, sameAction } from "../../../clients/web/static/js/table/moves.js";
import { verdict } from "../../../clients/web/static/js/table/review.js";
import { FakeReferee, seeded } from "./referee.js";

const { board, played } = JSON.parse(readFileSync(process.env.POSITIONS, "utf8"));
const atlas = new Atlas(board);
const CARDS = [
  { type: "draw_card" },
  ...[0, 1, 2, 3, 4].map((slot) => ({ type: "take_card", slot })),
];
const isCard = ({ type }) => type.endsWith("_card");

function sit({ view, legal }) {
  const referee = new FakeReferee(legal);
  const session = { game: { state: view }, legalActions: legal, preview: () => undefined };
  const turn = new Turn(session, atlas);
  return { referee, turn, moves: new Moves(turn, referee) };
}

/** The moves that have a button in the panel of this pick, as decisions.js draws it. */
function buttons({ open, ticked }, legal) {
  const has = (type) => legal.some((action) => action.type === type);
  if (has("keep_tickets")) return [{ type: "keep_tickets", tickets: ticked }];
  if (has("abandon_tunnel") || has("pass")) return legal;
  if (open?.kind === "tickets") return legal.filter(({ type }) => type === "draw_tickets");
  return open?.id ? legal.filter((action) => action[open.kind] === open.id) : [];
}

test("no run of taps, hints, refusals and late answers sends a move that was not shown", async () => {
  const moments = ["opening", "turn", "second_pick", "tunnel"].map((phase) =>
    played.filter(({ view }) => view.phase === phase),
  );
  moments.push(played.filter(({ view, legal }) => view.turns_left && legal.length));
  const seen = { card: 0, button: 0, confirmed: 0, refused: 0, risky: 0, keep_tickets: 0 };
  for (let seed = 1; seed <= 2500; seed++) {
    const random = seeded(seed * 7919);
    random();
    const { view, legal } = random.of(random.of(moments));
    const { referee, moves, turn } = sit({ view, legal });
    referee.confirms = random() < 0.1;
    const near = () => moves.hint ?? random.of(legal) ?? {};
    const taps = [
      () => ({ open: { kind: "route", id: near().route ?? random.of(board.routes).id } }),
      () => ({ open: { kind: "city", id: near().city ?? random.of(board.cities).id } }),
      () => ({ open: random.of([null, { kind: "tickets", id: "" }, { kind: "routes", id: "" }]) }),
      () => ({ card: random.of(CARDS) }),
      () => view.offered_tickets.length > 0 && { tick: random.of(view.offered_tickets).id },
      () => {
        const button = random.of(buttons(moves.pick, legal));
        return button && { button };
      },
    ];

    for (let step = 0; step < 25; step++) {
      const { pick, stage, shown, hint } = moves;
      const [count, decision] = [referee.sent.length, referee.decision];
      const dice = random();
      const tap = dice < 0.55 ? random.of(taps)() : null;
      const confirmed = dice >= 0.55 && dice < 0.62 && random.of(random() < 0.8 ? shown : legal);
      if (dice < 0.55) tap && moves.tap(tap);
      else if (dice < 0.62) moves.confirm(confirmed);
      else if (dice < 0.72)
        legal.length && ((referee.advice = random.of(legal)), moves.askForHint());
      else if (dice < 0.74) moves.cancel();
      else if (dice < 0.75) referee.moveOn();
      else {
        referee.refuses = random() < 0.4;
        await referee.answer(Math.floor(random() * referee.waiting));
      }

      const sent = referee.sent.slice(count);
      const check = (holds, what) =>
        holds || assert.fail(`${what}: ${JSON.stringify({ seed, step, pick, stage, tap, sent })}`);
      if (tap && stage !== "sending") check(!moves.hint, "A hint outlasted a tap");
      if (tap && stage === "sending") check(referee.ignored.pop(), "No sign of an ignored tap");
      if (moves.hint) {
        check(!moves.pick.open, "Another move's panel is open beside a hint");
        check(
          sameAction(moves.pick.ticked, moves.hint.tickets ?? []),
          "The ticks are not the hint's",
        );
      }
      if (dice >= 0.75 && moves.refusal && decision === referee.decision) {
        check(sameAction(moves.pick, pick), "A refusal changed what was picked");
        seen.refused += 1;
      }
      if (sent.length === 0) continue;
      const [move] = sent;
      check(sent.length === 1 && stage !== "sending", "Two moves at once");
      check(
        legal.some((action) => sameAction(action, move)),
        "Not legal",
      );
      check(sameAction(moves.shown, [move]), "Another move is shown as sent");
      seen.keep_tickets += move.type === "keep_tickets";
      seen.risky += Boolean(turn.cost(move));
      if (!tap) {
        check(move === confirmed && shown.includes(move), "Sent with no word from the player");
        seen.confirmed += 1;
        continue;
      }
      check(sameAction(move, tap.card ?? tap.button ?? null), "Not the move that was pressed");
      seen[tap.card ? "card" : "button"] += 1;
      if (move === hint) continue;
      check(!referee.confirms, "It should have asked");
      check(tap.button || !turn.cost(move), "Its cost was not shown");
    }
  }
  for (const [kind, count] of Object.entries(seen)) assert.ok(count > 30, `Too few ${kind}`);
});

test("a cost is shown for what is risky or final, and for nothing else", () => {
  for (const { view, legal } of played) {
    const { turn } = sit({ view, legal });
    const wasted = view.turns_left !== null && legal.some(({ route }) => route);
    for (const action of legal) {
      const risky =
        ["build_station", "draw_tickets", "keep_tickets", "abandon_tunnel"].includes(action.type) ||
        Boolean(atlas.routes[action.route]?.tunnel) ||
        (isCard(action) && wasted);
      assert.equal(Boolean(turn.cost(action)), risky, JSON.stringify(action));
    }
  }
});

test("a forced pass is one tap", () => {
  const pass = { type: "pass" };
  const { moves, referee } = sit({ view: played[5].view, legal: [pass] });
  moves.tap({ button: pass });
  assert.deepEqual(referee.sent, [pass]);
});

test("the review does not fault a card for lying in another slot", () => {
  const view = { face_up: ["red", "blue", "red"] };
  const table = { advice: (action) => advice(action, atlas, view) };
  const ranked = [2, 1, 0].map((slot) => ({ action: { type: "take_card", slot }, value: slot }));
  assert.equal(verdict(table, ranked[2], ranked), "The expert would do the same.");
  assert.match(verdict(table, ranked[1], ranked), /would take the face-up red card/);
});
