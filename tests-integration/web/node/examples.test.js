// Every example of /docs, in the page's order, through the page's own script and a real service.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const { URL: url, API_KEY } = process.env;
const FOR_A_KEY = ["list_games", "time_out_seat", "forget_user"];
const document = await (await fetch(`${url}/openapi.json`)).json();
const script = await (await fetch(`${url}/docs/start.js`)).text();
const operations = document.tags.flatMap(({ name }) =>
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, { tags }]) => tags[0] === name)
      .map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  ),
);

/** The script's settings, with as much of Swagger UI as it uses. */
function openPage(key) {
  let settings;
  const authorized = { has: () => false, getIn: () => key };
  const SwaggerUIBundle = (given) => {
    settings = given;
    return { authSelectors: { authorized: () => authorized } };
  };
  const location = { href: `${url}/docs` };
  const fetchHere = (path, init) => fetch(url + path, init);
  runInNewContext(script, { SwaggerUIBundle, URL, location, fetch: fetchHere });
  return settings;
}

function exampleBody({ requestBody }) {
  const content = requestBody?.content["application/json"];
  if (!content) return undefined;
  const schema = document.components.schemas[content.schema.$ref.split("/").at(-1)];
  const example = Object.values(content.examples ?? {})[0]?.value ?? schema.examples?.[0];
  assert.ok(example, `${content.schema.$ref} has no example`);
  return JSON.stringify(example);
}

for (const key of [undefined, API_KEY]) {
  test(`the examples work ${key ? "with" : "without"} an API key`, async () => {
    const page = openPage(key);
    const failed = {};
    for (const operation of operations) {
      const { path, method, parameters, security, operationId } = operation;
      if (!key && FOR_A_KEY.includes(operationId)) continue;
      const example = (_, name) => parameters.find((given) => given.name === name).example;
      const headers = { "Content-Type": "application/json" };
      if (key && security.some(({ apiKey }) => apiKey)) headers["X-API-Key"] = key;
      const address = url + path.replace(/\{(\w+)\}/g, example);
      const body = exampleBody(operation);
      const request = await page.requestInterceptor({ url: address, method, headers, body });
      const reply = await fetch(request.url, request);
      const text = await reply.text();
      if (!reply.ok) failed[operationId] = text;
      const answer = reply.headers.get("Content-Type")?.includes("json") && JSON.parse(text);
      page.responseInterceptor({ ok: reply.ok, url: reply.url, body: answer || undefined });
      // A reader takes longer over a reply than a bot does over its move.
      for (let game = answer; game?.you && game.to_act.some((seat) => game.seats[seat].bot);) {
        const wait = `${url}/v1/games/${game.id}?after=${game.version}&wait=30`;
        game = await (await fetch(wait, { headers: request.headers })).json();
      }
    }
    assert.ok(operations.length > 30);
    assert.deepEqual(failed, {});
  });
}
