// The examples name a game that does not exist. Requests go to the one that was created last.
const EXAMPLE_ID = "0f".repeat(17);
const FOR_THE_HOST = /\/(invite|bot|pause|resume|time|abort)$/;
let gameId = EXAMPLE_ID;
let hostToken;

const page = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  validatorUrl: null, // Otherwise the page would send its document to another host.
  deepLinking: true,
  tryItOutEnabled: true,
  requestInterceptor(request) {
    const forTheHost = request.method === "DELETE" || FOR_THE_HOST.test(request.url);
    if (hostToken && forTheHost && request.url.includes(EXAMPLE_ID)) {
      request.headers.Authorization = `Bearer ${hostToken}`;
    }
    request.url = request.url.replace(EXAMPLE_ID, gameId);
    return request;
  },
  responseInterceptor(response) {
    const { game, tokens, token } = response.body ?? {};
    if (tokens) [gameId, hostToken] = [game.id, tokens.host];
    const latest = tokens ? (tokens.seats.find(Boolean) ?? tokens.host) : token;
    if (latest) page.preauthorizeApiKey("token", latest);
    return response;
  },
});
