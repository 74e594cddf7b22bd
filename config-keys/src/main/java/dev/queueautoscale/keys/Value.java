package dev.queueautoscale.keys;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
  /** The most that Linux passes on as one argument or variable. */
  private static final int LONGEST = 128 << 10;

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

  boolean isNull() {
    return node != null && node.getTag().equals(Tag.NULL);
  }

  public boolean isEmptyList() {
    return node instanceof SequenceNode sequence && sequence.getValue().isEmpty();
  }

  public void problem(String message) {
    document.problem(line, path + " " + message);
  }

  public void missing(String example) {
    problem("is missing; add it, as in " + example);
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
    if (asWritten().length() > LONGEST) {
      problem("is longer than " + LONGEST + " characters; keep it in a file, and name that");
      return Optional.empty();
    }
    if (node instanceof ScalarNode && !isNull()) {
      String unset = "uses ${%s}, which is not set; set it, or give a default as ${%1$s:-value}";
      return document.variables().expand(asWritten(), name -> problem(unset.formatted(name)));
    }
    if (isNull()) {
      problem("has no value; give it one, or remove it");
    } else if (node instanceof MappingNode) {
      problem("must be a single value; quote text with braces, as in \"{queue}\"");
    } else if (node != null) {
      problem("must be a single value");
    }
    return Optional.empty();
  }

  /** Relative to the config file, so that it means the same from any working directory. */
  public Optional<Path> path() {
    return text().flatMap(this::resolve);
  }

  public Optional<Path> resolve(String text) {
    try {
      String expanded =
          text.equals("~") || text.startsWith("~/")
              ? System.getProperty("user.home") + text.substring(1)
              : text;
      return Optional.of(document.directory().resolve(expanded).normalize());
    } catch (InvalidPathException e) {
      problem(
          "is not a path that this system can use; for letters outside ASCII, set LANG=C.UTF-8");
      return Optional.empty();
    }
  }

  public List<Value> list(String example) {
    List<Value> items = new ArrayList<>();
    if (node instanceof SequenceNode sequence) {
      for (Node item : sequence.getValue()) {
        items.add(new Value(document, path + "[" + items.size() + "]", Entries.line(item), item));
      }
    } else if (node != null) {
      problem("must be a list, as in " + example);
    }
    return items;
  }

  /** A block with no keys, if it is not set. */
  Section asSection() {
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
}
