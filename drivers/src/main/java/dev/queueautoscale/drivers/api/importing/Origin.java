package dev.queueautoscale.drivers.api.importing;

import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.nio.file.Path;

/**
 * Where something was read.
 *
 * @param line 0 for the whole file
 * @param name the program's, or empty
 */
public record Origin(Path file, int line, String name) {
  public static Origin of(Path file) {
    return new Origin(file, 0, "");
  }

  public Origin at(int otherLine) {
    return new Origin(file, otherLine, name);
  }

  public String say(String text) {
    return Text.plain(
        file + (line > 0 ? ":" + line : "") + ": " + (name.isEmpty() ? "" : name + ": ") + text);
  }

  public BadInputException problem(String text) {
    return new BadInputException(say(text));
  }
}
