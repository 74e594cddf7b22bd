package dev.queueautoscale.keys;

import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.domain.validation.InvalidSettingsException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Entries.Entry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A block of a config. The keys that its reader asks for or allows are the right ones, in any
 * letter case.
 */
public final class Section {
  private final Document document;
  private final String path;
  private final int line;
  private final List<Entry> entries;
  private final Set<String> known = new LinkedHashSet<>();
  private final Map<String, Section> blocks = new LinkedHashMap<>();
  private final List<Section> children = new ArrayList<>();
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

  /** The settings that a reader comes to when it has only values to inherit. */
  public static List<Setting> settingsOf(Consumer<Section> reader) {
    List<Setting> settings = new ArrayList<>();
    reader.accept(new Document(Path.of(""), null, Map.of(), settings::add).root());
    settings.removeIf(setting -> setting.value().isEmpty());
    return settings;
  }

  /** A key as it is written, for a reader that has more to say about it. */
  public Value value(Key<?> key) {
    known.add(key.name());
    document.asked(new Setting(path, key, Optional.empty()));
    Value value = value(key.name());
    if (key.type().kind() == Type.Kind.SECRET) {
      value.peekList().forEach(this::hide);
      hide(value.peek());
    }
    return value;
  }

  public boolean has(Key<?> key) {
    return value(key).isSet();
  }

  /** A key's value, else its default. A value that is wrong is noted as a problem. */
  public <T> Optional<T> find(Key<T> key) {
    Value value = value(key);
    if (!value.isSet()) {
      key.example().ifPresent(value::missing);
      return key.defaultValue();
    }
    return value.isNull() && key.type().kind() == Type.Kind.TEXT_OR_NULL
        ? Optional.empty()
        : key.type().reader().apply(value).or(key::defaultValue);
  }

  public <T> Optional<T> find(Key<T> key, Optional<T> inherited) {
    Optional<T> value = find(key).or(() -> inherited);
    document.asked(new Setting(path, key, value));
    return value;
  }

  public OptionalInt find(Key<Integer> key, OptionalInt inherited) {
    Optional<Integer> value = find(key, inherited.stream().boxed().findFirst());
    return value.map(OptionalInt::of).orElse(OptionalInt.empty());
  }

  /** For a key that has a default. */
  public <T> T get(Key<T> key) {
    return find(key).orElseThrow();
  }

  public <T> T get(Key<T> key, T inherited) {
    return find(key, Optional.of(inherited)).orElseThrow();
  }

  /** Reads a block of self-checking settings over inherited ones, which stand if it is wrong. */
  public <T> T get(Key<Section> key, T inherited, BiFunction<Section, T, T> reader) {
    return block(key).validated(() -> reader.apply(block(key), inherited)).orElse(inherited);
  }

  public Section block(Key<Section> key) {
    return blocks.computeIfAbsent(key.name(), name -> adopt(value(key).asSection()));
  }

  public Optional<List<Section>> blocks(Key<List<Section>> key) {
    return find(key).map(items -> items.stream().map(this::adopt).toList());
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
    named().forEach((name, value) -> named.put(name, adopt(value.asSection())));
    return named;
  }

  /** A block with no keys, whose problems are shown as this one's. */
  public Section blank() {
    return new Section(document, path, line, null);
  }

  /** Accepts keys without reading them. */
  public void allow(List<? extends Key<?>> keys) {
    keys.forEach(this::value);
  }

  public void allowAnyKey() {
    anyKeyGoes = true;
  }

  /** Has a secret masked that is only part of a value, as a URL's password is. */
  public void hide(String secret) {
    document.secrets().add(secret);
    document.secrets().addAll(Secrets.passwordsIn(secret));
  }

  /** Builds self-checking settings, and notes each broken rule at the line of its key. */
  public <T> Optional<T> validated(Supplier<T> settings) {
    try {
      return Optional.of(settings.get());
    } catch (InvalidSettingsException e) {
      e.violations().forEach(violation -> value(violation.key()).problem(violation.message()));
      return Optional.empty();
    }
  }

  public void problem(Key<?> key, String message) {
    value(key).problem(message);
  }

  public void problem(String message) {
    document.problem(line, (path.isEmpty() ? "the file" : path) + " " + message);
  }

  /** For a reader that has given up, and so must not let the file pass. */
  public void problemIfNoOther(String message) {
    if (!document.hasProblems()) {
      problem(message);
    }
  }

  /** Notes every key, here and below, that nobody asked for. */
  public void rejectUnknownKeys() {
    for (Entry entry : anyKeyGoes ? List.<Entry>of() : entries) {
      String key = entry.key().toLowerCase(Locale.ROOT);
      if (!known.contains(key)) {
        value(entry).problem("is not a known key; " + suggestion(key));
      }
    }
    children.forEach(Section::rejectUnknownKeys);
  }

  private String suggestion(String key) {
    for (Map.Entry<String, Section> block : blocks.entrySet()) {
      if (block.getValue().known.contains(key)) {
        return "did you mean " + block.getKey() + "." + key + "?";
      }
    }
    return Names.nearest(key, known)
        .map(right -> "did you mean " + right + "?")
        .orElse("use one of " + String.join(", ", known));
  }

  private void repeated(Entry entry, Entry first) {
    if (!entry.merged()) {
      value(entry)
          .problem(
              "is already set on line "
                  + first.line()
                  + "; keep one"
                  + (path.equals("queues")
                      ? ", or if they are on two connections write CONNECTION/QUEUE"
                      : ""));
    }
  }

  private Section adopt(Section child) {
    children.add(child);
    return child;
  }

  private Value value(String key) {
    List<Entry> matches =
        entries.stream().filter(entry -> entry.key().equalsIgnoreCase(key)).toList();
    matches.stream().skip(1).forEach(entry -> repeated(entry, matches.get(0)));
    return matches.isEmpty() ? new Value(document, pathOf(key), line, null) : value(matches.get(0));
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
