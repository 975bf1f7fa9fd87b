// Retries, errors and streams against scripted replies that a healthy service never gives.

import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { test } from "node:test";
import * as sdk from "signalbox-sdk";

const URL_ROOT = "http://signalbox.invalid/base";
const LOST = new TypeError("fetch failed");
const PASS = { type: "pass" };
const LONGEST_SILENCE_MS = 9000;
const SILENCE = Symbol("a reply that never comes");

function game(version = 0, { to_act = [0], decision = 0, status = "playing" } = {}) {
  return Response.json({ version, status, to_act, you: { seat: 0, decision, legal_actions: [] } });
}

function problem(status, code, headers = {}) {
  return Response.json({ code, detail: "No.", action_index: 7 }, { status, headers });
}

function stream(...chunks) {
  const pull = (controller) => {
    const chunk = chunks.shift();
    if (chunk === undefined) controller.close();
    else if (chunk instanceof Error) controller.error(chunk);
    else controller.enqueue(Buffer.from(chunk));
  };
  const headers = { "Content-Type": "text/event-stream" };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { headers });
}

const ended = () => new Response(null, { status: 204 });
const message = (version, more) => `data: ${JSON.stringify({ version, ...more })}\n\n`;

/** A client whose requests get the given replies in turn. */
function script(replies, options = {}) {
  const requests = [];
  const fetch = async (url, init) => {
    requests.push({ url: new URL(url), ...init });
    const reply = replies.shift();
    if (reply instanceof Error) throw reply;
    if (reply !== SILENCE) return reply;
    return new Promise((_, fail) => (init.signal.onabort = () => fail(init.signal.reason)));
  };
  const client = new sdk.Client({ url: URL_ROOT, fetch, retry: { firstDelayMs: 0 }, ...options });
  const afters = () => requests.map((request) => request.url.searchParams.get("after"));
  return { client, requests, afters };
}

/** Makes pauses take no time, and lists them. The client must have no timeout. */
function skipPauses(t) {
  const pauses = [];
  t.mock.method(globalThis, "setTimeout", (run, ms) => {
    if (ms === LONGEST_SILENCE_MS) return;
    pauses.push(ms);
    setImmediate(run);
  });
  return pauses;
}

async function collect(items, found = []) {
  for await (const item of items) found.push(item);
  return found;
}

test("a retry repeats the key and body, and the next call gets a new key", async () => {
  const failures = [LOST, SILENCE, new Response("", { status: 502 }), problem(503, "busy")];
  const { client, requests } = script([...failures, game(), game()], { timeoutMs: 200 });
  await client.act("g", PASS, { token: "t", decision: 3 });
  await client.act("g", PASS, { token: "t", decision: 4 });
  const sent = requests.map((request) => request.headers["Idempotency-Key"] + request.body);
  const keys = new Set(requests.map((request) => request.headers["Idempotency-Key"]));
  assert.deepEqual([sent.length, new Set(sent.slice(0, 5)).size, keys.size], [6, 1, 2]);
});

test("pauses double up to the cap, and the last error is thrown", async (t) => {
  const pauses = skipPauses(t);
  const retry = { attempts: 5, firstDelayMs: 1000, maxDelayMs: 4000 };
  const { client, requests } = script(Array(5).fill(LOST), { retry, timeoutMs: Infinity });
  const error = await client.join("g", { invite: "i", name: "Ada" }).catch((error) => error);
  assert.equal(error.code, "unreachable");
  assert.equal(error.idempotencyKey, requests[0].headers["Idempotency-Key"]);
  assert.equal(pauses.length, 4);
  [1000, 2000, 4000, 4000].forEach((top, i) => assert(top / 2 <= pauses[i] && pauses[i] <= top));
});

test("Retry-After is waited out in either form, unless it is long", async (t) => {
  const pauses = skipPauses(t);
  const headers = ["40", new Date(Date.now() + 40_000).toUTCString(), "3600"];
  const replies = headers.map((header) => problem(429, "rate_limited", { "Retry-After": header }));
  const { client } = script(replies, { timeoutMs: Infinity });
  await assert.rejects(client.getGame("g"), { name: "RateLimited", retryAfterMs: 3_600_000 });
  assert.equal(pauses.filter((ms) => 30_000 < ms && ms <= 40_000).length, 2);
});

test("a refusal is typed and not retried", async () => {
  for (const [status, code, kind] of [
    [400, "malformed_json", sdk.InvalidRequest],
    [401, "invalid_token", sdk.NotAllowed],
    [404, "game_not_found", sdk.NotFound],
    [409, "not_your_turn", sdk.Conflict],
    [409, "stale_decision", sdk.StaleDecision],
    [422, "invalid_request", sdk.InvalidRequest],
    [422, "constructor", sdk.IllegalAction],
    [418, "a_later_code", sdk.SignalboxError],
  ]) {
    const { client } = script([problem(status, code)]);
    await assert.rejects(client.replay({}), { name: kind.name, code, status, actionIndex: 7 });
  }
});

test("another kind of server is named as such", async () => {
  for (const reply of [
    new Response("<html>"),
    Response.json({ hello: "world" }),
    Response.json(["hello"]),
    new Response("nginx", { status: 404 }),
    Response.redirect("https://elsewhere.invalid/"),
  ]) {
    await assert.rejects(script([reply]).client.listRulesets(), sdk.UnexpectedResponse);
  }
});

test("JSON that breaks off is a lost reply", async () => {
  const cut = (status, type, text) =>
    new Response(text, { status, headers: { "Content-Type": type } });
  const { client, requests } = script([
    cut(200, "application/json", '{"version": 1, "you'),
    cut(200, "application/json", ""),
    cut(422, "application/problem+json", '{"code": "no'),
    problem(422, "no_such_route"),
  ]);
  const act = client.act("g", PASS, { token: "t", decision: 0 });
  await assert.rejects(act, sdk.IllegalAction);
  assert.equal(requests.length, 4);
  assert.equal(new Set(requests.map(({ headers }) => headers["Idempotency-Key"])).size, 1);
});

test("a delete whose reply was lost succeeds, but an unknown game does not", async () => {
  const { client } = script([LOST, problem(404, "game_not_found"), problem(404, "game_not_found")]);
  await client.deleteGame("g");
  await assert.rejects(client.deleteGame("g"), sdk.NotFound);
});

test("the API key never travels with a token, and no secret is in a URL", async () => {
  const { client, requests } = script([game(), game()], { apiKey: "key\n" });
  await client.getGame("../x?y");
  await client.getGame("g", { token: "token", idempotencyKey: "secret", version: 0 });
  assert.deepEqual(
    requests.map(({ url, headers }) => [url.href, headers["X-API-Key"], headers["Authorization"]]),
    [
      [`${URL_ROOT}/v1/games/..%2Fx%3Fy`, "key", undefined],
      [`${URL_ROOT}/v1/games/g?version=0`, undefined, "Bearer token"],
    ],
  );
});

test("mistakes in the arguments are named at once", async () => {
  const { client } = script([]);
  await assert.rejects(client.getGame(".."), /not an id/);
  await assert.rejects(client.getGame("g", { token: "a\nb" }), /token must be printable/);
  assert.throws(() => client.seat("g", null), /needs a token/);
  for (const url of ["localhost:8000", "http://a/#/", "http://u:p@a"]) {
    assert.throws(() => new sdk.Client({ url }), /must look like/);
  }
});

test("a signal ends a request, a pause and a wait, and keeps no listener", async () => {
  const slow = { retry: { firstDelayMs: 600_000, maxDelayMs: 600_000 } };
  for (const start of [
    (signal) => script([SILENCE]).client.getGame("g", { signal }),
    (signal) => script([LOST], slow).client.getGame("g", { signal }),
    (signal) => collect(script([SILENCE]).client.events("g", { signal })),
    (signal) => script([SILENCE]).client.seat("g", "t").waitForTurn({ signal }),
  ]) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new Error("enough")), 10);
    await assert.rejects(start(controller.signal), { message: "enough" });
    assert.deepEqual(getEventListeners(controller.signal, "abort"), []);
  }
});

test("a move answers the last view, even after a refusal", async () => {
  const stale = () => problem(409, "stale_decision");
  const { client, requests } = script([game(0, { decision: 5 }), stale(), stale()]);
  const seat = client.seat("g", "t");
  await assert.rejects(seat.act(PASS), sdk.StaleDecision);
  await assert.rejects(seat.act(PASS), sdk.StaleDecision);
  assert.equal(JSON.parse(requests[2].body).decision, 5);
});

test("turns polls only while others are to act", async () => {
  const [theirs, over] = [{ to_act: [1] }, { to_act: [], status: "finished" }];
  const replies = [
    ended(),
    game(0),
    game(1),
    game(2, theirs),
    game(2, theirs),
    game(3),
    game(4, over),
  ];
  const { client, afters } = script(replies);
  const seat = client.seat("g", "t");
  const seen = [];
  for await (const turn of seat.turns()) seen.push(turn.version, (await seat.act(PASS)).version);
  assert.deepEqual(seen, [0, 1, 1, 2, 3, 4]);
  assert.deepEqual(afters(), [null, null, null, null, "2", "2", null]);
});

test("a stream may be split at any byte", async () => {
  const name = "Zoë\u2028🚂: x";
  const text = `: hello\n\n${message(1, { name })}event: later\ndata: x\n\n${message(2)}`;
  for (const newline of ["\n", "\r\n"]) {
    const bytes = [...Buffer.from(text.replaceAll("\n", newline))].map((byte) => [byte]);
    const events = await collect(script([stream(...bytes), ended()]).client.events("g"));
    assert.deepEqual(events, [{ version: 1, name }, { version: 2 }]);
  }
});

test("a stream resumes with no gap or repeat", async (t) => {
  const pauses = skipPauses(t);
  const replies = [
    stream(message(1), message(2).slice(0, -1), LOST),
    stream(message(1), message(2), message(4)),
    stream("retry: 3000\n\n"),
    problem(503, "busy"),
    stream(message(3), message(4)),
    ended(),
  ];
  const { client, afters } = script(replies, { timeoutMs: Infinity });
  const versions = (await collect(client.events("g"))).map((event) => event.version);
  assert.deepEqual(versions, [1, 2, 3, 4]);
  assert.deepEqual(afters(), ["0", "1", "2", "2", "2", "4"]);
  assert.equal(pauses[2], 3000);
});

test("a stream gives up only after failures in a row", async () => {
  const cut = [1, 2, 3, 4, 5].map((version) => stream(message(version), LOST));
  const { client } = script([...cut, LOST], { retry: { attempts: 2, firstDelayMs: 0 } });
  const seen = [];
  await assert.rejects(collect(client.events("g"), seen), sdk.Unreachable);
  assert.equal(seen.length, 5);
});

test("leaving a stream closes its connection", async () => {
  const { client, requests } = script([stream(message(1), message(2))]);
  for await (const _ of client.events("g")) break;
  assert(requests[0].signal.aborted);
});

const OVER = { to_act: [], status: "finished" };
const numbered = (versions) => versions.map((version) => ({ version }));
const page = (versions, next = null) => Response.json({ events: numbered(versions), next });
const versions = (updates) =>
  updates.map((u) => [u.game.version, ...u.events.map((e) => e.version)].join(" "));

/** A message of a game's own stream. */
function update(
  version,
  events = [],
  { to_act = [0], decision = 0, status = "playing", behind } = {},
) {
  const game = { version, status, to_act, you: { seat: 0, decision } };
  return `id: ${version}\ndata: ${JSON.stringify({ game, events: numbered(events), behind })}\n\n`;
}

test("following resumes from the last whole message, and reports each setback", async (t) => {
  const [pauses, setbacks] = [skipPauses(t), []];
  const replies = [
    stream(update(1), update(3, [2, 3]), update(4, [4]).slice(0, -9), LOST),
    stream(": busy\nretry: 3000\n\n"),
    stream(update(3), update(5, [4, 5], OVER)),
  ];
  const onRetry = (error) => setbacks.push(error.code);
  const { client, requests } = script(replies, { timeoutMs: Infinity, onRetry });
  assert.deepEqual(versions(await collect(client.follow("g"))), ["1", "3 2 3", "3", "5 4 5"]);
  assert.deepEqual(
    requests.map(({ headers }) => headers["Last-Event-ID"]),
    [undefined, "3", "3"],
  );
  assert.deepEqual([setbacks, pauses[1]], [["unreachable", "unavailable"], 3000]);
});

test("the messages with which a stream catches up are one update, and never a turn", async () => {
  const past = (version, more) => update(version, [version], { behind: true, ...more });
  const replies = () => [stream(past(1), LOST), stream(past(2, OVER), update(3, [3], OVER))];
  const updates = await collect(script(replies()).client.follow("g", { after: 0 }));
  assert.deepEqual(versions(updates), ["3 1 2 3"]);
  assert.deepEqual(await collect(script(replies()).client.seat("g", "t").turns()), []);
});

test("events that a message lacks come from the log", async () => {
  const { client } = script([stream(update(3, [1], OVER)), page([1, 2], 2), page([3, 4])]);
  assert.deepEqual(versions(await collect(client.follow("g", { after: 0 }))), ["3 1 2 3"]);
});

test("following falls back to long polls when streams are cut", async () => {
  const cut = [stream(update(1).slice(0, 20)), stream(LOST)];
  const { client, afters } = script([...cut, game(1), game(1), game(3, OVER), page([2, 3])]);
  assert.deepEqual(versions(await collect(client.follow("g"))), ["1", "3 2 3"]);
  assert.deepEqual(afters().slice(cut.length), [null, "1", "1", "1"]);
});

test("a stream that stays silent gives way to long polls within 10 seconds", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const replies = () => [SILENCE, game(2, OVER), page([1, 2])];
  const updates = collect(script(replies()).client.follow("g", { after: 0 }));
  const events = collect(script(replies()).client.events("g"));
  await new Promise(setImmediate);
  t.mock.timers.tick(9999);
  assert.deepEqual([versions(await updates), await events], [["2 1 2"], numbered([1, 2])]);
});

test("a finished game is shown once, and can be followed on", async () => {
  const { client } = script([ended(), game(7, OVER), game(8, OVER), page([8])]);
  const updates = client.follow("g", { after: 7, pastEnd: true });
  const found = [(await updates.next()).value, (await updates.next()).value];
  assert.deepEqual(versions(found), ["7", "8 8"]);
});

test("turns keeps one stream, and skips what its own move outdated", async () => {
  const messages = stream(
    update(0),
    update(1),
    update(2, [], { to_act: [1], decision: 1 }),
    update(3, [], { decision: 1 }),
    update(4, [], { decision: 1 }),
    update(5, [], { decision: 2, ...OVER }),
  );
  const { client, requests } = script([messages, game(2, { to_act: [1], decision: 1 }), ended()]);
  const [seat, seen] = [client.seat("g", "t"), []];
  for await (const { version } of seat.turns()) {
    await (seen.push(version) === 1 ? seat.act(PASS) : seat.submit(PASS));
  }
  assert.deepEqual([seen, requests[2].headers["Prefer"]], [[0, 3], "return=minimal"]);
  assert(requests[0].signal.aborted);
});

test("a seat merges updates that are older than its move", async () => {
  const messages = stream(update(0), update(1, [1]), update(2, [2], { decision: 1, ...OVER }));
  const seat = script([messages, ended()]).client.seat("g", "t");
  const updates = seat.follow();
  await updates.next();
  await seat.submit(PASS);
  assert.deepEqual(versions(await collect(updates)), ["2 1 2"]);
});

test("forgetUser reads every page, and looks again", async () => {
  const listed = (ids, next = null) => Response.json({ games: ids.map((id) => ({ id })), next });
  const gone = problem(404, "game_not_found");
  const replies = [listed([], "c"), listed(["a", "b"]), gone, game(), listed(["rematch"]), game()];
  const { client } = script([...replies, listed([])]);
  assert.deepEqual(await client.forgetUser("u"), ["a", "b", "rematch"]);
  await assert.rejects(client.forgetUser(undefined), /needs an external_id/);
});
