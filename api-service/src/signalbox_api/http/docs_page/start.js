// The examples name a game that does not exist. Requests go to the one that was created last.
const EXAMPLE_ID = "0f".repeat(17);
let gameId = EXAMPLE_ID;

const page = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  validatorUrl: null, // Otherwise the page would send its document to another host.
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor(request) {
    request.url = request.url.replace(EXAMPLE_ID, gameId);
    return request;
  },
  responseInterceptor(response) {
    const { game, tokens, token } = response.body ?? {};
    if (tokens) gameId = game.id;
    const latest = tokens ? (tokens.seats.find(Boolean) ?? tokens.host) : token;
    if (latest) page.preauthorizeApiKey("token", latest);
    return response;
  },
});
