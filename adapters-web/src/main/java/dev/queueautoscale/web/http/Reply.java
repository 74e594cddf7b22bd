package dev.queueautoscale.web.http;

/** An HTTP response. */
public record Reply(int status, String contentType, String body) {
  public static Reply text(int status, String message) {
    return new Reply(status, "text/plain; charset=utf-8", message + "\n");
  }

  public static Reply json(String body) {
    return new Reply(200, "application/json", body + "\n");
  }
}
