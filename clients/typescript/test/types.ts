// Only compiled: what a user writes must type-check, and each marked mistake must not.

import { Client, type Schemas, SignalboxError } from "signalbox-sdk";

export async function usage(client: Client): Promise<unknown[]> {
  const found: unknown[] = [];
  const { game, tokens } = await client.createGame(await client.getRecord("id"));
  const seat = client.seat(game.id, tokens.seats[0]);
  for await (const turn of seat.turns()) {
    if (turn.ruleset === "london") {
      const sheets: Schemas["LondonSheet"][] | undefined = turn.state?.sheets;
      // @ts-expect-error: only Europe has face-up cards
      found.push(sheets, turn.state?.face_up);
    }
    for (const action of turn.you.legal_actions) await seat.act(action);
  }
  for await (const event of client.events(game.id)) {
    if (event.type === "seat_joined") found.push(event.name.length);
  }
  for await (const { game: now, events } of seat.follow({ after: 0 })) {
    found.push(now.you.decision, now.outcome?.ranks, events[0]?.private_effects);
  }
  const { ruleset, you } = await client.seat(game.id, "token", { progress: true }).takeBack();
  if (ruleset === "europe") found.push(you.progress?.tickets[0]?.trains_needed);
  // @ts-expect-error: progress is there only when it was asked for
  found.push(you.progress.score);
  for (const preview of await seat.preview(you.legal_actions)) {
    found.push("refused" in preview ? preview.refused.detail : preview.points);
  }
  // @ts-expect-error: seconds are a number
  await client.addTime(game.id, 0, "60");
  await client.createGame({ ruleset: "islands", seats: [], clock: { initial_seconds: 60 } });
  // @ts-expect-error: a draw needs both of its stations
  await seat.act({ type: "draw", from: "D3" });
  // @ts-expect-error: no such status
  await client.listGames({ status: "paused" });
  return [...found, new SignalboxError("").code.length];
}
