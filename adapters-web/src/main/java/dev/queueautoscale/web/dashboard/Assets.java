package dev.queueautoscale.web.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.queueautoscale.web.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The page's files. They are read at the start, since a deploy may replace the jar. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final List<String> MODULES =
      List.of(
          "main",
          "api",
          "dom",
          "format",
          "badges",
          "status",
          "list",
          "detail",
          "charts",
          "commands",
          "cluster");

  private Assets() {}

  static Map<String, Response> byPath() {
    Map<String, Response> files = new HashMap<>();
    files.put("/", read("index.html", "text/html"));
    files.put("/assets/icon.svg", read("icon.svg", "image/svg+xml"));
    files.put("/assets/style.css", read("style.css", "text/css"));
    files.put("/assets/uplot.css", read(UPLOT + "uPlot.min.css", "text/css"));
    files.put("/assets/uplot.js", read(UPLOT + "uPlot.iife.min.js", "text/javascript"));
    for (String module : MODULES) {
      files.put("/assets/" + module + ".js", read(module + ".js", "text/javascript"));
    }
    return files;
  }

  private static Response read(String resource, String type) {
    try (InputStream in =
        Objects.requireNonNull(Assets.class.getResourceAsStream(resource), resource)) {
      return new Response(200, type + "; charset=utf-8", new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
