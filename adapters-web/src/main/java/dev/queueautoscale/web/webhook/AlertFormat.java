package dev.queueautoscale.web.webhook;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.alert.Alert;
import java.util.Locale;

/** The bodies that a webhook can be sent. */
public enum AlertFormat {
  JSON,
  SLACK;

  /** Slack cuts long messages, and nobody reads a thousand lines. */
  private static final int MOST_LINES = 20;

  String body(Alert alert) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    if (this == SLACK) {
      // As plain text, so that a queue's name can neither mention anyone nor be a link.
      return body.put(
              "text", text(alert).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
          .put("mrkdwn", false)
          .put("unfurl_links", false)
          .toString();
    }
    body.put("cluster", alert.cluster())
        .put("kind", alert.kind().name().toLowerCase(Locale.ROOT))
        .put("at", alert.at().toString())
        .put("text", text(alert));
    ArrayNode subjects = body.putArray("subjects");
    for (Alert.Subject subject : alert.subjects()) {
      String workload = subject.workload().isEmpty() ? null : subject.workload();
      subjects.addObject().put("workload", workload).put("detail", subject.detail().strip());
    }
    return body.toString();
  }

  private static String text(Alert alert) {
    int more = alert.subjects().size() - MOST_LINES;
    StringBuilder text = new StringBuilder(alert.cluster() + ": " + alert.kind().title());
    for (Alert.Subject subject : alert.subjects().stream().limit(MOST_LINES).toList()) {
      String workload = subject.workload().isEmpty() ? "" : subject.workload() + ": ";
      text.append("\n" + workload + subject.detail().strip());
    }
    return text + (more > 0 ? "\nand " + more + " more" : "");
  }
}
