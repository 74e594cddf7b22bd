package dev.queueautoscale.bootstrap.stored;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Walks stored JSON. */
public final class StoredTrees {
  private StoredTrees() {}

  /** The path of every field; of an array, only those of its first element. */
  public static List<JsonPointer> fields(JsonNode tree) {
    List<JsonPointer> paths = new ArrayList<>();
    collect(tree, JsonPointer.empty(), paths);
    return paths;
  }

  private static void collect(JsonNode node, JsonPointer path, List<JsonPointer> paths) {
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      paths.add(path.appendProperty(field.getKey()));
      collect(field.getValue(), path.appendProperty(field.getKey()), paths);
    }
    if (node.isArray() && !node.isEmpty()) {
      collect(node.get(0), path.appendIndex(0), paths);
    }
  }
}
