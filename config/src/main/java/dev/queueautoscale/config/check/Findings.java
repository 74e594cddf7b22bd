package dev.queueautoscale.config.check;

import dev.queueautoscale.formats.text.Text;
import java.io.PrintWriter;

/** Prints what {@code check} finds, and counts the bad news. */
public final class Findings {
  private final PrintWriter out;
  private int failures;
  private int warnings;

  public Findings(PrintWriter out) {
    this.out = out;
  }

  public void say(String line) {
    out.println(Text.plain(line));
  }

  public String failed(String reason) {
    failures++;
    return "FAILED: " + reason;
  }

  String warned(String text) {
    warnings++;
    return "WARNING: " + text;
  }

  public int failures() {
    return failures;
  }

  public int warnings() {
    return warnings;
  }
}
