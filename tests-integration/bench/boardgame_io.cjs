// The peer in the full-table benchmark: boardgame.io with no rules, and its games in memory.
//   server PORT    serves
//   clients PORT   for each line {state, moves, pause}: seats four clients and prints "ready";
//                  at the next line plays, and prints "played"
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { Client, LobbyClient } = require("boardgame.io/client");
const { ActivePlayers } = require("boardgame.io/core");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Server } = require("boardgame.io/server");

const [role, port] = process.argv.slice(2);
const server = `http://127.0.0.1:${port}`;
const game = {
  name: "table",
  disableUndo: true,
  setup: (_, state) => ({ ...state, version: 0 }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { step: { client: false, move: ({ G }) => void G.version++ } },
};

const reaches = (client, version) =>
  new Promise((resolve) => {
    const stop = client.subscribe((state) => {
      if (state?.G.version === version) queueMicrotask(() => resolve(stop()));
    });
  });

async function playTables() {
  const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  for await (const line of lines) {
    const { state, moves, pause } = JSON.parse(line);
    const lobby = new LobbyClient({ server });
    const { matchID } = await lobby.createMatch("table", { numPlayers: 4, setupData: state });
    const seats = ["0", "1", "2", "3"].map((playerID) =>
      Client({ game, matchID, playerID, debug: false, multiplayer: SocketIO({ server }) }),
    );
    for (const seat of seats) seat.start();
    await Promise.all(seats.map((seat) => reaches(seat, 0)));
    await sleep(300); // until the sockets have been upgraded to WebSocket
    console.log("ready");
    await lines.next();
    for (let version = 1; version <= moves; version++) {
      await sleep(pause * 1000);
      const arrived = seats.map((seat) => reaches(seat, version));
      seats[version % 4].moves.step();
      await Promise.all(arrived);
    }
    console.log("played");
    await lines.next();
    for (const seat of seats) seat.stop();
  }
}

if (role === "server") {
  const { app, run } = Server({ games: [game], origins: true });
  const listen = app.listen.bind(app);
  app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
  run(Number(port), () => console.log("ready"));
} else {
  playTables().then(() => process.exit());
}
