package dev.queueautoscale.web.http;

import dev.queueautoscale.formats.json.PublicJson;

/** An HTTP response. */
public record Response(int status, String contentType, String body) {
  public static Response text(int status, String message) {
    return new Response(status, "text/plain; charset=utf-8", message + "\n");
  }

  public static Response json(Object value) {
    return new Response(200, "application/json", PublicJson.of(value) + "\n");
  }
}
