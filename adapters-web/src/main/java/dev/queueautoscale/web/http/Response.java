package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.formats.json.PublicJson;
import java.io.IOException;
import java.io.OutputStream;

/** An HTTP response. */
public record Response(int status, String contentType, Body body) {
  /** Writes itself piece by piece, since a cluster's summary can be tens of megabytes. */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  public Response(int status, String contentType, String body) {
    this(status, contentType, out -> out.write(body.getBytes(UTF_8)));
  }

  public static Response text(int status, String message) {
    return new Response(status, "text/plain; charset=utf-8", message + "\n");
  }

  public static Response json(Object value) {
    return new Response(200, "application/json", out -> PublicJson.write(value, out));
  }
}
