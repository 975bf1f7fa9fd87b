// Calls every route of the service at $SIGNALBOX_URL, with the key in $SIGNALBOX_API_KEY.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import * as sdk from "signalbox-sdk";

const client = new sdk.Client({ retry: { firstDelayMs: 2 } });
const PASS = { type: "pass" };
const NOWHERE = { type: "draw", from: "Z1", to: "Z2" };

test("the service", async () => {
  assert.deepEqual([(await client.health()).status, (await client.ready()).status], ["ok", "ok"]);
  assert.equal((await client.getProblemType("stale_decision")).status, 409);
  assert.match(await client.metrics(), /# TYPE/);
  assert.match((await client.openapi()).openapi, /^3\.1/);
  assert((await client.openapi({ ruleset: "london" })).components.schemas.Game);
  assert((await client.listRulesets()).some(({ id }) => id === "europe"));
  assert.equal((await client.getRuleset("london")).board.stations.length, 53);
  const nameless = client.createGame({ ruleset: "london", seats: [{ name: "" }] });
  await assert.rejects(nameless, (error) => error.errors[0].pointer === "/seats/0/name");
});

test("the list", async () => {
  const external_id = `user +&/${crypto.randomUUID()}`;
  const body = { ruleset: "london", seats: [{ name: "Ada", external_id }] };
  const [made, listed] = [[], []];
  while (made.length < 3) made.push((await client.createGame(body)).game.id);
  for await (const { id } of client.games({ external_id, to_act: true, limit: 2 })) listed.push(id);
  assert.deepEqual(listed.sort(), made.sort());
});

test("a game, from its lobby to its deletion", async () => {
  const seats = [{ name: "Ada" }, { open: true }];
  const { game, tokens } = await client.createGame({
    ruleset: "london",
    seats,
    hints: true,
    managed: false,
  });
  const ada = client.seat(game.id, tokens.seats[0]);
  await assert.rejects(ada.waitForTurn({ timeoutMs: 100 }), sdk.WaitTimeout);
  await assert.rejects(client.seat(game.id, tokens.host).view(), sdk.NotAllowed);
  const invite = await client.replaceInvite(game.id, { token: tokens.host });
  await assert.rejects(client.join(game.id, { invite: tokens.invite, name: "Bo" }), sdk.NotAllowed);
  const { token } = await client.join(game.id, { invite, name: "Bo" });
  const bo = client.seat(game.id, token);
  assert.notEqual(await bo.replaceToken(), token);
  assert.equal((await bo.leave()).seats[1].bot, "greedy");

  const { you } = await ada.waitForTurn();
  const [{ action }] = await ada.hint({ bot: "random" });
  assert(you.legal_actions.some((legal) => isDeepStrictEqual(legal, action)));
  await assert.rejects(ada.act(NOWHERE), { name: "IllegalAction", code: "unknown_station" });
  await ada.act(PASS);
  await assert.rejects(ada.act(PASS, { decision: you.decision }), sdk.StaleDecision);
  for await (const _ of ada.turns()) await ada.act(PASS);

  assert.equal((await client.getGame(game.id, { version: 0 })).status, "waiting");
  assert.equal((await client.listEvents(game.id, { after: 1, limit: 2 })).next, 3);
  assert.match(await client.boardSvg(game.id, { seat: 1 }), /<svg/);
  const [record, { result }] = [await client.getRecord(game.id), await client.getGame(game.id)];
  // By points alone the bot that played for Bo wins, but a leaver ranks last.
  const byPoints = { ...result, winners: [1] };
  assert.deepEqual(result.winners, [0]);
  assert.deepEqual((await client.replay(record)).result, byPoints);
  assert.deepEqual((await client.createGame(record)).game.result, byPoints);
  const broken = { ...record, actions: [{ seat: 0, action: NOWHERE }] };
  await assert.rejects(client.replay(broken), { actionIndex: 0 });
  const again = client.seat((await ada.rematch()).id, ada.token);
  assert.equal((await again.waitForTurn()).status, "playing");
  await client.deleteGame(game.id, { token: tokens.host });
  await assert.rejects(client.getGame(game.id), { name: "NotFound", code: "game_not_found" });
});

test("a game with a clock, from its invitations to a resignation", async () => {
  const seats = [{ name: "Ada" }, { name: "Bo", ready: false }, { name: "Cy" }, { open: true }];
  const clock = { initial_seconds: 600, increment_seconds: 0 };
  const body = { ruleset: "london", seats, clock, spectators: false, managed: false };
  const { game, tokens } = await client.createGame(body);
  const [ada, bo] = [0, 1].map((seat) => client.seat(game.id, tokens.seats[seat]));
  const host = { token: tokens.host };
  await client.seatBot(game.id, 3, "random", host);
  assert.equal((await bo.ready()).status, "playing");
  assert.equal((await ada.rename("Zoë")).seats[0].name, "Zoë");
  assert.equal((await client.pause(game.id, host)).paused, true);
  assert((await client.addTime(game.id, 0, 1000, host)).seats[0].seconds_left > 1000);
  assert.equal((await client.resume(game.id, host)).paused, false);
  const phone = client.seat(game.id, await ada.addDevice());
  await assert.rejects(phone.act(NOWHERE), (error) => error.params.station === "Z1");
  await phone.submit(PASS);
  assert.equal((await client.timeOut(game.id, 2)).seats[2].forfeited, "timed_out");
  assert.equal((await bo.resign()).seats[1].forfeited, "resigned");
  assert.equal((await ada.forget()).outcome.reason, "forfeit");
  assert((await bo.hint({ version: 2 })).length > 0);
  const types = [];
  for await (const { type } of client.events(game.id, { token: bo.token })) types.push(type);
  assert.equal(types.at(-1), "seat_forfeited");
});

test("a user is erased from a game that they declined", async () => {
  const external_id = crypto.randomUUID();
  const seats = [{ name: "Ada" }, { name: "Bo", external_id, ready: false }];
  const { game, tokens } = await client.createGame({ ruleset: "europe", seats });
  await client.seat(game.id, tokens.seats[1]).leave();
  await client.join(game.id, { invite: await client.replaceInvite(game.id), name: "Cy" });
  assert.deepEqual(await client.forgetUser(external_id), [game.id]);
  assert.notEqual((await client.getGame(game.id, { version: 0 })).seats[1].name, "Bo");
  const { seats: now, outcome } = await client.abort(game.id);
  assert.deepEqual([now[1].name, outcome.reason], ["Cy", "aborted"]);
  const changed = [];
  const filter = { updated_after: game.updated_at, ruleset: "europe" };
  for await (const { id } of client.games(filter)) changed.push(id);
  assert(changed.includes(game.id));
});

test("a managed game, with progress, previews and a take-back", async () => {
  const lookup_key = crypto.randomUUID();
  const body = {
    ruleset: "london",
    seats: [{ name: "Ada" }],
    seed: "s",
    takebacks: true,
    lookup_key,
  };
  const { game, tokens } = await client.createGame(body);
  await assert.rejects(client.createGame(body), { name: "Conflict", params: { game_id: game.id } });
  assert.equal((await client.listGames({ lookup_key })).games[0].id, game.id);

  const ada = client.seat(game.id, tokens.seats[0], { progress: true });
  const turns = ada.turns();
  const turn = async () => (await turns.next()).value;
  const first = await turn();
  const [move] = first.you.legal_actions;
  const [{ points }, { refused }] = await ada.preview([move, NOWHERE]);
  assert(points > 0 && refused.code === "unknown_station");
  const views = [first, await ada.act(move), await turn(), await ada.takeBack(), await turn()];
  views.push(await ada.act(move), await ada.view());
  const totals = views.map(({ you }) => you.progress.score.total);
  assert.deepEqual(totals, [0, points, points, 0, 0, points, points]);
  await turns.return();

  await assert.rejects(ada.forget(), sdk.NotAllowed);
  const token = await client.replaceHostToken(game.id, { token: tokens.host });
  await assert.rejects(client.abort(game.id, { token: tokens.host }), sdk.NotAllowed);
  assert.deepEqual((await client.abort(game.id, { token })).result.winners, []);
});
