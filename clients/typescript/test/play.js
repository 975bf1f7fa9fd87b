// Plays a game against a bot while following its events, in Node or in a browser.

import { Client } from "signalbox-sdk";

export async function play(url, ruleset) {
  const client = new Client({ url, retry: { attempts: 20, firstDelayMs: 2, maxDelayMs: 20 } });
  const seats = [{ name: "Zoë\u2028🚂" }, { bot: "greedy" }];
  const { game, tokens } = await client.createGame({ ruleset, seats });
  const [sent, events, followed] = [[], [], []];

  async function listen() {
    for await (const event of client.events(game.id)) events.push(event);
  }

  async function follow() {
    for await (const update of client.follow(game.id, { after: 0 }))
      followed.push(...update.events);
  }

  async function move(seat) {
    for await (const { you } of seat.turns()) {
      sent.push(
        you.legal_actions.find(({ type }) => type === "claim_route") ?? you.legal_actions[0],
      );
      await (sent.length % 2 ? seat.act(sent.at(-1)) : seat.submit(sent.at(-1)));
    }
  }

  await Promise.all([listen(), follow(), move(client.seat(game.id, tokens.seats[0]))]);
  return [game.id, sent, events, followed];
}
