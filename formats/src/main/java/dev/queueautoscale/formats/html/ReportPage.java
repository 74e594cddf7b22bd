package dev.queueautoscale.formats.html;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.formats.text.Resource;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Builds a report as one HTML file that loads nothing. Every string that it is given stays text.
 */
public final class ReportPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  /** The chart library's files in the jar, which the dashboard serves too. */
  public static final String UPLOT_SCRIPT = UPLOT + "uPlot.iife.min.js";

  public static final String UPLOT_STYLE = UPLOT + "uPlot.min.css";

  /**
   * One line over time, from zero to {@code top}; what lies above is cut off.
   *
   * @param seconds from the start, one for each of the {@code values}
   * @param against a second, dashed line, unless it is empty
   * @param mark a level to draw a dashed line at
   */
  public record Chart(
      String caption,
      List<Double> seconds,
      List<Double> values,
      List<Double> against,
      double top,
      OptionalDouble mark) {
    public Chart(
        String caption,
        List<Double> seconds,
        List<Double> values,
        double top,
        OptionalDouble mark) {
      this(caption, seconds, values, List.of(), top, mark);
    }
  }

  private final String title;
  private final StringBuilder body = new StringBuilder();

  public ReportPage(String title) {
    this.title = title;
    add("h1", title);
  }

  public ReportPage heading(String text) {
    return add("h2", text);
  }

  public ReportPage subheading(String text) {
    return add("h3", text);
  }

  public ReportPage paragraph(String text) {
    return add("p", text);
  }

  public ReportPage note(String text) {
    return add("small", text);
  }

  /** The first row is the header. */
  public ReportPage table(List<List<String>> rows) {
    body.append("<div class=\"scroll\"><table>");
    for (int i = 0; i < rows.size(); i++) {
      body.append("<tr>");
      for (String cell : rows.get(i)) {
        add(i == 0 ? "th" : "td", cell);
      }
    }
    body.append("</table></div>\n");
    return this;
  }

  /** Side by side, where there is room. */
  public ReportPage charts(Chart... charts) {
    body.append("<div class=\"charts\">");
    for (Chart chart : charts) {
      body.append("<figure data-chart=\"" + escapeHtml4(PublicJson.line(chart)) + "\">");
      add("figcaption", chart.caption());
      body.append("</figure>");
    }
    body.append("</div>\n");
    return this;
  }

  /** Side by side, where there is room. */
  public ReportPage timelines(List<Timeline> timelines) {
    body.append("<div class=\"charts\">");
    for (Timeline timeline : timelines) {
      body.append("<figure data-timeline=\"" + escapeHtml4(PublicJson.line(timeline)) + "\">");
      add("figcaption", timeline.caption());
      body.append("</figure>");
    }
    body.append("</div>\n");
    return this;
  }

  public String html() {
    return file("report.html")
        .formatted(
            escapeHtml4(title),
            file(UPLOT_STYLE) + file("report.css"),
            body,
            file(UPLOT_SCRIPT) + file("report.js") + file("timeline.js"));
  }

  private ReportPage add(String tag, String text) {
    body.append("<" + tag + ">" + escapeHtml4(text) + "</" + tag + ">\n");
    return this;
  }

  private static String file(String name) {
    return Resource.text(ReportPage.class, name);
  }
}
