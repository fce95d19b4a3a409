package dev.assay.yaml;

import dev.assay.error.AssayException;
import dev.assay.session.ParameterText;
import dev.assay.session.Parameters;
import dev.assay.session.Session;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code params} of a recipe or checks file. */
public final class ParamsBlock {
  private ParamsBlock() {}

  /** {@link #requireKnown(List, List, Session)} for one file, and the checks file that it names. */
  public static void requireKnown(Path file, Session session) {
    if (session.parameters().names().isEmpty()) {
      return;
    }
    YamlNode root =
        bind(YamlFile.read(session.folder().allow(file)), session.parameters().needingNoValues());
    List<YamlNode> roots = new ArrayList<>(List.of(root));
    if (root.isMap()) {
      root.find("checks")
          .ifPresent(named -> roots.add(YamlFile.read(session.folder().allow(named.path()))));
    }
    requireKnown(roots, List.of(), session);
  }

  /** The file, with expressions that know {@code @name} and locations that know {@code ${name}}. */
  public static YamlNode bind(YamlNode root, Session session) {
    return bind(root, session.parameters());
  }

  public static YamlNode bind(YamlNode root, Parameters given) {
    return root.with(declaring(root, given));
  }

  /** The given parameters, with the types and defaults that a file declares. */
  public static Parameters of(YamlNode root, Session session) {
    return declaring(root, session.parameters());
  }

  /** What a file declares, each with its default if it has one. */
  public static List<ParameterText> declaredIn(YamlNode root) {
    return entries(root).stream().map(ParamsBlock::declared).toList();
  }

  private static Parameters declaring(YamlNode root, Parameters given) {
    Parameters all = given;
    for (YamlNode.Entry entry : entries(root)) {
      Parameters before = all;
      all = entry.keyNode().placing(() -> before.declaring(declared(entry)));
    }
    return all;
  }

  /**
   * Refuses a given parameter that these files neither declare nor are known to use, while one of
   * theirs is left at its default: a slip in its name would quietly run with that default.
   */
  public static void requireKnown(List<YamlNode> roots, List<String> used, Session session) {
    List<String> declared =
        roots.stream().flatMap(root -> entries(root).stream()).map(YamlNode.Entry::key).toList();
    List<String> given = session.parameters().names();
    List<String> unknown = without(without(given, declared), used);
    if (!unknown.isEmpty() && !without(declared, given).isEmpty()) {
      throw new AssayException(
          "The parameter "
              + unknown.get(0)
              + " is not declared under params."
              + Schema.hint(unknown.get(0), declared.stream().distinct().toList()));
    }
  }

  private static List<String> without(List<String> names, List<String> others) {
    return names.stream()
        .filter(name -> others.stream().noneMatch(name::equalsIgnoreCase))
        .toList();
  }

  private static List<YamlNode.Entry> entries(YamlNode root) {
    return root.isMap() ? root.find("params").map(YamlNode::entries).orElse(List.of()) : List.of();
  }

  private static ParameterText declared(YamlNode.Entry entry) {
    YamlNode node = entry.value();
    if (node.isScalar() && !node.isNull()) {
      throw node.error("Declare a parameter as {type: STRING, default: " + node.text() + "}.");
    }
    node.allowKeys("type", "default");
    return new ParameterText(
        entry.key(),
        node.find("type").map(YamlNode::type),
        node.find("default").map(YamlNode::text));
  }
}
