package dev.assay.yaml;

import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A source in a user's file: a location, or a map of {@code path} and reading options. */
public final class SourceBlock {
  private SourceBlock() {}

  /** Its map may hold the other keys too. */
  public static SourceSpec read(YamlNode node, Collection<String> otherKeys) {
    if (!node.isMap()) {
      return new SourceSpec(node.location(), node.base(), ReadOptions.NONE);
    }
    List<String> allowed = new ArrayList<>(List.of("path"));
    allowed.addAll(ReadOptions.NAMES);
    allowed.addAll(otherKeys);
    node.allowKeys(allowed);
    Map<String, Object> options = new LinkedHashMap<>();
    ReadOptions read = ReadOptions.NONE;
    for (YamlNode.Entry entry : node.entries()) {
      if (ReadOptions.NAMES.contains(entry.key())) {
        options.put(entry.key(), option(entry.key(), entry.value()));
        // Read after each option, so that an error points at the one that caused it.
        read = entry.value().placing(() -> ReadOptions.of(options));
      }
    }
    return new SourceSpec(node.get("path").location(), node.base(), read);
  }

  private static Object option(String name, YamlNode value) {
    if (name.equals("types") && value.isMap()) {
      Map<String, Type> types = new LinkedHashMap<>();
      value.entries().forEach(column -> types.put(column.key(), column.value().type()));
      return types;
    }
    boolean isList = name.equals("missing") || (name.equals("types") && value.isList());
    return isList ? value.texts() : value.text();
  }
}
