package dev.queueautoscale.keys;

import dev.queueautoscale.domain.validation.InvalidSettingsException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Entries.Entry;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A block of keys. The keys that the reader asks for are the right ones, so no list of them has to
 * be kept in step with the code. Their letter case does not matter.
 */
public final class Section {
  private final Document document;
  private final String path;
  private final int line;
  private final List<Entry> entries;
  private final Set<String> known = new LinkedHashSet<>();
  private final Map<String, Section> blocks = new LinkedHashMap<>();

  /** The sections below, each with its step in a key path. */
  private final Map<Section, String> children = new LinkedHashMap<>();

  private boolean anyKeyGoes;

  Section(Document document, String path, int line, @Nullable Node node) {
    this.document = document;
    this.path = path;
    this.line = line;
    this.entries = node instanceof MappingNode mapping ? Entries.of(mapping) : List.of();
    if (node != null && !(node instanceof MappingNode) && !node.getTag().equals(Tag.NULL)) {
      problem("must be a block of 'key: value' lines");
    }
  }

  public Value get(String key) {
    known.add(key);
    List<Entry> matches =
        entries.stream().filter(entry -> entry.key().equalsIgnoreCase(key)).toList();
    matches.stream().skip(1).forEach(entry -> repeated(entry, matches.get(0)));
    return matches.isEmpty() ? new Value(document, pathOf(key), line, null) : value(matches.get(0));
  }

  public Section block(String key) {
    return blocks.computeIfAbsent(key, absent -> adopt(key, get(key).section()));
  }

  /** For a block whose keys are the user's own names, in which letter case does matter. */
  public Map<String, Value> named() {
    anyKeyGoes = true;
    Map<String, Entry> first = new HashMap<>();
    Map<String, Value> named = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Entry earlier = first.putIfAbsent(entry.key(), entry);
      if (earlier == null) {
        named.put(entry.key(), value(entry));
      } else {
        repeated(entry, earlier);
      }
    }
    return named;
  }

  public Map<String, Section> namedBlocks() {
    Map<String, Section> named = new LinkedHashMap<>();
    named().forEach((name, value) -> named.put(name, adopt("*", value.section())));
    return named;
  }

  /** A block with no keys, whose problems are shown as this one's. */
  public Section blank() {
    return new Section(document, path, line, null);
  }

  /** A list of blocks. */
  public List<Section> blocks(String key, String example) {
    return get(key).list(example).stream().map(item -> adopt(key + ".*", item.section())).toList();
  }

  /** Accepts keys without reading them. */
  public void skip(String... keys) {
    known.addAll(List.of(keys));
  }

  public void skipAll() {
    anyKeyGoes = true;
  }

  /** Builds self-checking settings, and notes each broken rule at the line of its key. */
  public <T> Optional<T> validated(Supplier<T> settings) {
    try {
      return Optional.of(settings.get());
    } catch (InvalidSettingsException e) {
      e.violations().forEach(violation -> get(violation.key()).problem(violation.message()));
      return Optional.empty();
    }
  }

  public void problem(String message) {
    document.problem(line, (path.isEmpty() ? "the file" : path) + " " + message);
  }

  /** Notes every key, here and below, that nobody asked for. */
  public void rejectUnknownKeys() {
    for (Entry entry : anyKeyGoes ? List.<Entry>of() : entries) {
      String key = entry.key().toLowerCase(Locale.ROOT);
      if (!known.contains(key)) {
        value(entry)
            .problem(
                "is not a known key; "
                    + suggestion(key)
                        .map(right -> "did you mean " + right + "?")
                        .orElse("use one of " + String.join(", ", known)));
      }
    }
    children.keySet().forEach(Section::rejectUnknownKeys);
  }

  /** The dotted paths asked for so far. A user's own name, or a list's item, is a {@code *}. */
  public Set<String> knownKeys() {
    Set<String> paths = new TreeSet<>(known);
    children.forEach(
        (child, step) -> child.knownKeys().forEach(key -> paths.add(step + "." + key)));
    return paths;
  }

  private Optional<String> suggestion(String key) {
    return blocks.entrySet().stream()
        .filter(block -> block.getValue().known.contains(key))
        .findFirst()
        .map(block -> block.getKey() + "." + key)
        .or(() -> Names.nearest(key, known));
  }

  private void repeated(Entry entry, Entry first) {
    if (!entry.merged()) {
      value(entry).problem("is already set on line " + first.line() + "; keep one");
    }
  }

  private Section adopt(String step, Section child) {
    children.put(child, step);
    return child;
  }

  private Value value(Entry entry) {
    return new Value(document, pathOf(entry.key()), entry.line(), entry.value());
  }

  private String pathOf(String key) {
    // NAME=secret, written in place of NAME: secret, is a key too.
    String shown = key.replaceAll("(?s)=.*", "=...");
    return path.isEmpty() ? shown : path + "." + shown;
  }
}
