package dev.queueautoscale.keys;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * What a key is set to, if anything. A value of the wrong kind is noted as a problem and reads as
 * absent, so that reading goes on and finds the other problems.
 */
public final class Value {
  private static final double LARGEST = 1e9;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,20}\\.?\\d{0,20}|\\.\\d{1,20})([eE][-+]?\\d{1,3})?");

  private final Document document;
  private final String path;
  private final int line;
  private final @Nullable Node node;

  Value(Document document, String path, int line, @Nullable Node node) {
    this.document = document;
    this.path = path;
    this.line = line;
    this.node = node;
  }

  public boolean isSet() {
    return node != null;
  }

  public boolean isNull() {
    return node != null && node.getTag().equals(Tag.NULL);
  }

  public boolean isEmptyList() {
    return node instanceof SequenceNode sequence && sequence.getValue().isEmpty();
  }

  public void problem(String message) {
    document.problem(line, path + " " + message);
  }

  public Value required(String example) {
    if (!isSet()) {
      problem("is missing; add it, as in " + example);
    }
    return this;
  }

  /** With variables unexpanded, which makes it safer to show. */
  public String asWritten() {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }

  /** The text, if it has any, for a reader that leaves finding fault with it to another. */
  public String peek() {
    return document.variables().expand(asWritten(), unset -> {}).orElse("").strip();
  }

  public List<String> peekList() {
    return node instanceof SequenceNode ? list("").stream().map(Value::peek).toList() : List.of();
  }

  public Optional<String> text() {
    if (node instanceof ScalarNode
        && (!node.getTag().startsWith(Tag.PREFIX) || (node.getAnchor() != null && isNull()))) {
      problem("starts with ! or &, which YAML reads as markup; quote it");
      return Optional.empty();
    }
    if (node instanceof ScalarNode && !isNull()) {
      return document
          .variables()
          .expand(
              asWritten(),
              name ->
                  problem(
                      "uses ${"
                          + name
                          + "}, which is not set; set it, or give a default as ${"
                          + name
                          + ":-value}"));
    }
    if (node != null) {
      problem(
          isNull()
              ? "has no value; give it one, or remove it"
              : "must be a single value"
                  + (node instanceof MappingNode
                      ? "; quote text with braces, as in \"{queue}\""
                      : ""));
    }
    return Optional.empty();
  }

  public double number(double fallback) {
    return parsed("a number from -1e9 to 1e9, without a unit", Value::parseNumber).orElse(fallback);
  }

  public OptionalInt integer() {
    return parsed(
            "a whole number below 1e9",
            text -> parseNumber(text).filter(number -> number == Math.rint(number)))
        .stream()
        .mapToInt(Double::intValue)
        .findFirst();
  }

  public int integer(int fallback) {
    return integer().orElse(fallback);
  }

  public Duration seconds(Duration fallback) {
    return Seconds.duration(number(Seconds.of(fallback)));
  }

  public boolean flag(boolean fallback) {
    return parsed("true or false", Names::parseFlag).orElse(fallback);
  }

  public <E extends Enum<E>> Optional<E> choice(Class<E> type) {
    return parsed("one of " + String.join(", ", Names.all(type)), text -> Names.parse(type, text));
  }

  /** Relative to the config file, so that it means the same from any working directory. */
  public Optional<Path> path() {
    return text().flatMap(this::resolve);
  }

  public Optional<Path> resolve(String text) {
    try {
      boolean home = text.equals("~") || text.startsWith("~/");
      return Optional.of(
          document
              .directory()
              .resolve(home ? System.getProperty("user.home") + text.substring(1) : text)
              .normalize());
    } catch (InvalidPathException e) {
      problem(
          "is not a path that this system can use; for letters outside ASCII, set LANG=C.UTF-8");
      return Optional.empty();
    }
  }

  public List<Value> list(String example) {
    if (node instanceof SequenceNode sequence) {
      List<Node> items = sequence.getValue();
      return IntStream.range(0, items.size())
          .mapToObj(
              i ->
                  new Value(
                      document, path + "[" + i + "]", Entries.line(items.get(i)), items.get(i)))
          .toList();
    }
    if (node != null) {
      problem("must be a list, as in " + example);
    }
    return List.of();
  }

  /** Keys of a section made here are checked only if its maker calls for that. */
  public Section section() {
    return new Section(document, path, line, node);
  }

  public <T> Optional<T> parsed(String expected, Function<String, Optional<T>> parser) {
    Optional<String> text = text();
    Optional<T> value = text.map(String::strip).flatMap(parser);
    if (text.isPresent() && value.isEmpty()) {
      problem("must be " + expected + ", not '" + asWritten() + "'");
    }
    return value;
  }

  private static Optional<Double> parseNumber(String text) {
    return Optional.of(text)
        .filter(NUMBER.asMatchPredicate())
        .map(Double::valueOf)
        .filter(number -> Math.abs(number) <= LARGEST);
  }
}
