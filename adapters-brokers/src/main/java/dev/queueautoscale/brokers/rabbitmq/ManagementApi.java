package dev.queueautoscale.brokers.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint.Login;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Base64;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Lists what one virtual host holds. Any thread may call it. */
final class ManagementApi {
  static final int MOST_ROWS = 100_000;
  private static final int TIMEOUT_MILLIS = 4000;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final RabbitEndpoint endpoint;
  private final String base;
  private final Login login;

  /** Connections are kept alive only for the same factory. */
  private volatile @Nullable SSLSocketFactory tls;

  ManagementApi(RabbitEndpoint endpoint) {
    this.endpoint = endpoint;
    this.base = endpoint.management().orElseThrow().url();
    this.login = endpoint.management().orElseThrow().login().orElse(endpoint.login());
  }

  /** Hands on the rows of a list, such as {@code queues}, one at a time. */
  void forEach(String list, String query, Consumer<JsonNode> action) throws RabbitFailure {
    try {
      HttpURLConnection request = open(list + "/" + endpoint.encodedVhost() + "?" + query);
      if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw refusal(request);
      }
      try (InputStream in = request.getInputStream();
          JsonParser parser = JSON.createParser(in)) {
        forEachRow(parser, action);
      }
    } catch (JsonProcessingException e) {
      throw notTheApi();
    } catch (IOException e) {
      throw RabbitFailure.of(e, "the management API at " + base, "management_url");
    }
  }

  private void forEachRow(JsonParser parser, Consumer<JsonNode> action) throws IOException {
    if (parser.nextToken() != JsonToken.START_ARRAY) {
      throw notTheApi();
    }
    for (int rows = 1; parser.nextToken() == JsonToken.START_OBJECT; rows++) {
      if (rows > MOST_ROWS) {
        throw new RabbitFailure(
            "the vhost has over " + MOST_ROWS + " queues or bindings; remove management_url");
      }
      action.accept(parser.readValueAsTree());
    }
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection request = (HttpURLConnection) new URL(base + "/api/" + path).openConnection();
    if (request instanceof HttpsURLConnection secure) {
      SSLSocketFactory known = tls;
      SSLSocketFactory sockets = known == null ? endpoint.tlsContext().getSocketFactory() : known;
      tls = sockets;
      secure.setSSLSocketFactory(sockets);
    }
    byte[] credentials = (login.user() + ":" + login.password()).getBytes(UTF_8);
    request.setRequestProperty(
        "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
    request.setRequestProperty("Accept", "application/json");
    // A redirect would take the password along.
    request.setInstanceFollowRedirects(false);
    request.setConnectTimeout(TIMEOUT_MILLIS);
    request.setReadTimeout(TIMEOUT_MILLIS);
    return request;
  }

  private RabbitFailure refusal(HttpURLConnection request) throws IOException {
    String said;
    try (InputStream in = request.getErrorStream()) {
      said = in == null ? "" : new String(in.readNBytes(1000), UTF_8);
    }
    if (said.contains("access virtual host")) {
      return new RabbitFailure(AmqpLink.noAccess(login.user(), endpoint.vhost()));
    }
    if (said.contains("Not management user")) {
      return new RabbitFailure(
          "the user '%s' may not use the management API; give it the tag management"
              .formatted(login.user()));
    }
    int status = request.getResponseCode();
    if (status < 0) {
      return notTheApi();
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      return new RabbitFailure(
          "the management API refused the user '%s' or its password".formatted(login.user()));
    }
    return status == HttpURLConnection.HTTP_NOT_FOUND && said.contains("Object Not Found")
        ? new RabbitFailure(AmqpLink.noVhost(endpoint.vhost()) + ", and that in management_url")
        : new RabbitFailure(
            "%s answers with status %s; check management_url".formatted(base, status));
  }

  private RabbitFailure notTheApi() {
    return new RabbitFailure(
        base + " doesn't answer as RabbitMQ's management API does; check management_url");
  }
}
