package dev.queueautoscale.keys;

import dev.queueautoscale.formats.text.BadInputException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Part of another program's YAML file. What is missing, or of another kind, reads as empty. */
public final class YamlNode {
  public static final YamlNode MISSING = new YamlNode(null);

  private final @Nullable Node node;

  private YamlNode(@Nullable Node node) {
    this.node = node;
  }

  /** Fails with a {@link BadInputException} that names the {@code file} and quotes none of it. */
  public static YamlNode parse(Path file, String text) {
    try {
      return new YamlNode(new Yaml(new LoaderOptions()).compose(new StringReader(text)));
    } catch (MarkedYAMLException e) {
      throw new BadInputException(
          "%s:%s: broken YAML: %s"
              .formatted(file, e.getProblemMark().getLine() + 1, Document.problemOf(e)));
    } catch (YAMLException e) {
      throw new BadInputException(file + ": broken YAML: " + e.getMessage());
    }
  }

  /** With those that {@code <<} merges in. Of a repeated key, the last counts. */
  public Map<String, YamlNode> entries() {
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      for (Entries.Entry entry : Entries.of(mapping)) {
        if (!entry.merged() || !entries.containsKey(entry.key())) {
          entries.put(entry.key(), new YamlNode(entry.value()));
        }
      }
    }
    return entries;
  }

  public List<YamlNode> items() {
    return node instanceof SequenceNode sequence
        ? sequence.getValue().stream().map(YamlNode::new).toList()
        : List.of();
  }

  public Optional<String> text() {
    return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
        ? Optional.of(scalar.getValue())
        : Optional.empty();
  }
}
