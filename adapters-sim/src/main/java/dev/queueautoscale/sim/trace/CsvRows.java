package dev.queueautoscale.sim.trace;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The rows of a trace under its header, whatever its separator and whatever stands above. */
final class CsvRows {
  private static final int MOST_ROWS_ABOVE = 50;
  private static final int LONGEST_CELL = 65_536;
  private static final int MOST_COLUMNS = 256;

  /** One row. An absent count is 1, and an absent duration is NaN. */
  interface Handler {
    void row(long line, double time, double count, double duration);
  }

  private record Header(char separator, long line, Columns columns) {}

  private final Path file;
  private final Header header;

  CsvRows(Path file) {
    this.file = file;
    // A title can hold a word such as "time", but a header names more, or else stands last.
    this.header =
        ",;\t|"
            .chars()
            .mapToObj(separator -> headers((char) separator))
            .flatMap(List::stream)
            .max(
                Comparator.<Header, Boolean>comparing(
                        each -> each.columns().count() >= 0 || each.columns().duration() >= 0)
                    .thenComparingLong(Header::line)
                    .thenComparingInt(each -> each.columns().width()))
            .orElseThrow(
                () ->
                    new BadInputException(
                        file
                            + ": found no header in the first "
                            + MOST_ROWS_ABOVE
                            + " lines; a trace is a CSV file with "
                            + Columns.EXPECTED));
  }

  Columns columns() {
    return header.columns();
  }

  BadInputException problem(long line, String message) {
    return new BadInputException(file + ":" + line + ": " + Text.plain(message));
  }

  BadInputException problemWithHeader(String message) {
    return problem(header.line(), message);
  }

  void forEach(Handler handler) {
    Columns columns = header.columns();
    Cells values = new Cells(header.separator());
    scan(
        header.separator(),
        Long.MAX_VALUE,
        (line, cells) -> {
          if (line <= header.line() || cells.stream().allMatch(String::isEmpty)) {
            return;
          }
          if (cells.stream().skip(columns.width()).anyMatch(cell -> !cell.isEmpty())) {
            throw new IllegalArgumentException(
                "has more cells than the header; if its numbers have decimal commas, separate cells with semicolons");
          }
          handler.row(
              line,
              values.time(cell(cells, columns.time())),
              columns.count() < 0 ? 1 : values.count(cell(cells, columns.count())),
              columns.duration() < 0
                  ? Double.NaN
                  : columns.durationUnit()
                      * values.number(cell(cells, columns.duration()), "a duration"));
        });
  }

  private static String cell(List<String> cells, int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  private List<Header> headers(char separator) {
    List<Header> found = new ArrayList<>();
    scan(
        separator,
        MOST_ROWS_ABOVE,
        (line, cells) -> {
          if (found.stream()
              .allMatch(
                  earlier -> earlier.columns().count() < 0 && earlier.columns().duration() < 0)) {
            Columns.of(cells).ifPresent(columns -> found.add(new Header(separator, line, columns)));
          }
        });
    return found;
  }

  private void scan(char separator, long lastLine, BiConsumer<Long, List<String>> rows) {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setDelimiter(separator);
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setReadInputOnSeparateThread(false);
    settings.setMaxCharsPerColumn(LONGEST_CELL);
    settings.setMaxColumns(MOST_COLUMNS);
    settings.setSkipEmptyLines(false);
    settings.setNullValue("");
    settings.setEmptyValue("");
    settings.trimQuotedValues(true);
    CsvParser parser = new CsvParser(settings);
    long line = 0;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {

      parser.beginParsing(
          new LineEnds(
              new InputStreamReader(
                  in, Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"))));
      for (String[] row = parser.parseNext();
          row != null && line < lastLine;
          row = parser.parseNext()) {
        line = Math.max(line + 1, parser.getContext().currentLine());
        rows.accept(line, Arrays.asList(row));
      }
    } catch (IOException e) {
      throw BadInputException.cannot("read", file, e);
    } catch (TextParsingException e) {
      throw problem(
          line + 1,
          "can't be read as CSV; look for an unclosed quote. A row may have "
              + MOST_COLUMNS
              + " cells of "
              + LONGEST_CELL
              + " characters");
    } catch (IllegalArgumentException | TraceException e) {
      throw problem(line, String.valueOf(e.getMessage()));
    }
  }
}
