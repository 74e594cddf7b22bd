package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.bootstrap.config.HttpConfig;
import dev.queueautoscale.bootstrap.output.PublicJson;
import dev.queueautoscale.bootstrap.telemetry.Telemetry;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.web.api.Routes;
import dev.queueautoscale.web.http.Route;
import dev.queueautoscale.web.http.WebServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;

/** Serves HTTP for a manager. */
public final class Site {
  private Site() {}

  /** Starts serving until {@code resources} are closed, and returns the address. */
  public static String serve(
      HttpConfig http,
      ClusterApi api,
      Supplier<Duration> sinceLastTick,
      Telemetry telemetry,
      Closeables resources)
      throws IOException {
    Map<String, Route> routes =
        Routes.of(api, sinceLastTick, telemetry::prometheusText, PublicJson::of);
    try {
      return "http://"
          + http.listen().getHostString()
          + ":"
          + resources.add(new WebServer(http.listen(), http.token(), routes)).port();
    } catch (IOException e) {
      throw new IOException(
          "can't listen on " + http + ": " + e.getMessage() + "; change http.listen", e);
    }
  }
}
