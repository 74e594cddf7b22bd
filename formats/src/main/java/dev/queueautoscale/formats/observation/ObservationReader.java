package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Reads observations one at a time, never waiting for more input than the next one. */
public final class ObservationReader {
  static final int LONGEST_LINE = 8 << 20;
  private static final int MOST_WARNINGS = 10;

  private final String name;
  private final Metered in;
  private final JsonParser parser;
  private final ObjectReader lines =
      ObservationJson.MAPPER.readerFor(ObservationLine.class).withHandler(new UnknownFields());
  private final Consumer<String> warnings;
  private final Set<String> warned = new HashSet<>();
  private int line = 1;

  /** The {@code name} of the input is for messages. */
  public ObservationReader(InputStream in, String name, Consumer<String> warnings)
      throws IOException {
    this.name = name;
    this.in = new Metered(in);
    this.parser = ObservationJson.MAPPER.createParser(this.in);
    this.warnings = warnings;
  }

  public Optional<Observation> next() {
    try {
      in.count = 0;
      line = 0;
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      line = parser.currentTokenLocation().getLineNr();
      if (!parser.isExpectedStartObjectToken()) {
        parser.skipChildren();
        throw problem(
            "must be a JSON object, such as {\"at\":1800000000,\"queue\":\"emails\",\"workers\":2,\"backlog\":40}");
      }
      return Optional.of(lines.<ObservationLine>readValue(parser).observation());
    } catch (JsonProcessingException e) {
      throw problem(
          "is not one JSON object a line: "
              + e.getOriginalMessage()
                  .lines()
                  .findFirst()
                  .orElse("")
                  .replaceAll(" ?\\((for|start marker|from) .*|, from `.*|: enable `.*", ""));
    } catch (IOException | IllegalArgumentException e) {
      throw problem(String.valueOf(e.getMessage()));
    }
  }

  /** A problem with the observation last read. */
  public BadInputException problem(String message) {
    return new BadInputException(Text.plain(where() + message));
  }

  /** Says each thing once. */
  public void warn(String message) {
    if (warned.size() < MOST_WARNINGS && warned.add(message)) {
      warnings.accept(where() + message);
    }
  }

  private String where() {
    return name + ":" + (line > 0 ? line : parser.currentLocation().getLineNr()) + ": ";
  }

  private final class UnknownFields extends DeserializationProblemHandler {
    @Override
    public boolean handleUnknownProperty(
        DeserializationContext context,
        JsonParser value,
        JsonDeserializer<?> bean,
        Object type,
        String field) {
      List<String> known = bean.getKnownPropertyNames().stream().map(String::valueOf).toList();
      String hint =
          Names.nearest(field, known).map(right -> "; did you mean " + right + "?").orElse("");
      warn("ignoring the unknown field '" + field + "'" + hint);
      return false;
    }
  }

  /** Refuses an observation that is too long before it has all been read. */
  private static final class Metered extends FilterInputStream {
    private long count;

    Metered(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      if (count > LONGEST_LINE) {
        throw new IllegalArgumentException(
            "an observation may have at most " + (LONGEST_LINE >> 20) + " MiB");
      }
      int read = super.read(buffer, offset, length);
      count += read;
      return read;
    }
  }
}
