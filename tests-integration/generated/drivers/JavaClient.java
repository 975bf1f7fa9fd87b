import java.math.BigDecimal;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.FollowingApi;
import org.openapitools.client.api.GamesApi;
import org.openapitools.client.model.ActRequest;
import org.openapitools.client.model.CreateGame;
import org.openapitools.client.model.SeatRequest;

/** Drives the Java client. See `Driver` in ../languages.py. */
public class JavaClient {
  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    if (arguments.length == 0) {
      Echo.run("org.openapitools.client.model", client.getObjectMapper());
      return;
    }
    client.updateBaseUri(arguments[0]);
    var order =
        new CreateGame()
            .ruleset(arguments[1])
            .addSeatsItem(new SeatRequest().name("Ada"))
            .addSeatsItem(new SeatRequest().bot("greedy"));
    var created = new GamesApi(client).createGame(order, null);
    String id = created.getGame().getId();
    Object token = ((List<?>) created.getTokens().getSeats()).get(0);
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    var games = new GamesApi(client);
    var following = new FollowingApi(client);
    var game = following.getGame(id, null, null, null, null, null, null, null);
    while (!game.getStatus().equals("finished")) {
      var you = game.getYou();
      if (you.getLegalActions().isEmpty()) {
        int after = game.getVersion();
        game = following.getGame(id, after, BigDecimal.TEN, null, null, null, null, null);
      } else {
        var move = new ActRequest().action(you.getLegalActions().get(0));
        game = games.act(id, move.decision(you.getDecision()), null, null, null);
      }
    }
    System.out.println(id);
  }
}
