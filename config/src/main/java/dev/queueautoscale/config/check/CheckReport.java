package dev.queueautoscale.config.check;

import dev.queueautoscale.formats.text.Text;
import java.util.function.Consumer;

/** Hands on the lines of a check as they come, and counts the bad news. */
public final class CheckReport {
  private final Consumer<String> out;
  private int failures;
  private int warnings;

  public CheckReport(Consumer<String> out) {
    this.out = out;
  }

  public void line(String line) {
    out.accept(Text.plain(line));
  }

  public void failure(String start, String reason) {
    failures++;
    line(start + "FAILED: " + Text.brief(reason));
  }

  void warning(String indent, String text) {
    warnings++;
    line(indent + "WARNING: " + Text.brief(text));
  }

  public int failures() {
    return failures;
  }

  public int warnings() {
    return warnings;
  }
}
