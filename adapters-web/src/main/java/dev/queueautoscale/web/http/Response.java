package dev.queueautoscale.web.http;

/** An HTTP response. */
public record Response(int status, String contentType, String body) {
  public static Response text(int status, String message) {
    return new Response(status, "text/plain; charset=utf-8", message + "\n");
  }

  public static Response json(String body) {
    return new Response(200, "application/json", body + "\n");
  }
}
