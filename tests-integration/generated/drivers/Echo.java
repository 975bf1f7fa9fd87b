import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Reads and writes the models of a client for the JVM. See `Driver` in ../languages.py. */
public class Echo {
  /** For Kotlin, with the settings of its `Serializer`, whose Kotlin module is not at hand. */
  public static void main(String[] arguments) throws Exception {
    run(
        "org.openapitools.client.models",
        new ObjectMapper()
            .registerModule(new JavaTimeModule())
            .setSerializationInclusion(JsonInclude.Include.NON_ABSENT)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
  }

  static void run(String models, ObjectMapper mapper) throws Exception {
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (String line; (line = in.readLine()) != null; ) {
      String[] parts = line.split(" ", 2);
      Object model = mapper.readValue(parts[1], Class.forName(models + "." + parts[0]));
      out.println(mapper.writeValueAsString(model));
    }
  }
}
