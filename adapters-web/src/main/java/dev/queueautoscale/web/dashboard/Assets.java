package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.formats.html.ReportPage;
import dev.queueautoscale.formats.text.Resource;
import dev.queueautoscale.web.http.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The page's files. They are read at the start, since a deploy may replace the jar. */
final class Assets {
  private static final List<String> MODULES =
      List.of(
          "address api badges charts cluster commands detail dom events format list main members notices overlay range record status workers"
              .split(" "));

  private Assets() {}

  static Map<String, Response> byPath() {
    Map<String, Response> files = new HashMap<>();
    files.put("/", read("index.html", "text/html"));
    files.put("/assets/icon.svg", read("icon.svg", "image/svg+xml"));
    files.put("/assets/style.css", read("style.css", "text/css"));
    files.put("/assets/uplot.css", read(ReportPage.UPLOT_STYLE, "text/css"));
    files.put("/assets/uplot.js", read(ReportPage.UPLOT_SCRIPT, "text/javascript"));
    for (String module : MODULES) {
      files.put("/assets/" + module + ".js", read(module + ".js", "text/javascript"));
    }
    return files;
  }

  private static Response read(String resource, String type) {
    return new Response(200, type + "; charset=utf-8", Resource.text(Assets.class, resource));
  }
}
