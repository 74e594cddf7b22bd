package dev.queueautoscale.keys;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** The entries of a YAML mapping, with those that {@code <<} merges in. */
final class Entries {
  /** A key as written, and whether the mapping has it from a merge. */
  record Entry(String key, int line, Node value, boolean merged) {}

  private Entries() {}

  /** Its own entries come first, since they win. */
  static List<Entry> of(MappingNode mapping) {
    List<Entry> entries = new ArrayList<>();
    collect(mapping, Collections.newSetFromMap(new IdentityHashMap<>()), entries);
    return entries;
  }

  static int line(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  /** Each mapping is visited once, so aliases can neither loop nor multiply the work. */
  private static void collect(Node node, Set<Node> visited, List<Entry> entries) {
    boolean merged = !visited.isEmpty();
    if (!visited.add(node)) {
      return;
    }
    if (node instanceof SequenceNode several) {
      several.getValue().forEach(each -> collect(each, visited, entries));
    } else if (node instanceof MappingNode mapping) {
      List<Node> merges = new ArrayList<>();
      for (NodeTuple tuple : mapping.getValue()) {
        Node key = tuple.getKeyNode();
        if (key.getTag().equals(Tag.MERGE)) {
          merges.add(tuple.getValueNode());
        } else {
          String name = key instanceof ScalarNode scalar ? scalar.getValue() : "";
          entries.add(new Entry(name, line(key), tuple.getValueNode(), merged));
        }
      }
      merges.forEach(each -> collect(each, visited, entries));
    }
  }
}
