package dev.assay.check.foreign;

import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of a contract's {@code schema}. */
record OdcsTable(YamlNode node) {
  static List<YamlNode> list(YamlNode node, String key) {
    return node.find(key)
        .filter(found -> !found.isNull())
        .map(YamlNode::oneOrMore)
        .orElse(List.of());
  }

  /** The names by which an element is stored, written and referred to, in that order. */
  static List<String> namesOf(YamlNode element) {
    return Stream.of("physicalName", "name", "id")
        .flatMap(key -> element.find(key).stream())
        .map(YamlNode::text)
        .toList();
  }

  static boolean isCalled(YamlNode element, String name) {
    return namesOf(element).stream().anyMatch(name::equalsIgnoreCase);
  }

  String name() {
    return node.get("name").text();
  }

  List<YamlNode> properties() {
    return list(node, "properties");
  }

  Optional<YamlNode> property(String name) {
    return properties().stream().filter(property -> isCalled(property, name)).findFirst();
  }

  /** Whether a source has a column for each of its properties. */
  boolean fits(Schema columns) {
    return !properties().isEmpty()
        && properties().stream()
            .allMatch(
                property ->
                    namesOf(property).stream().anyMatch(name -> columns.find(name).isPresent()));
  }

  static Optional<OdcsTable> among(List<OdcsTable> tables, String name) {
    return tables.stream().filter(table -> isCalled(table.node(), name)).findFirst();
  }
}
