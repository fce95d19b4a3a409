package dev.assay.studio.page;

import dev.assay.error.Place;
import dev.assay.studio.form.CheckForms;
import dev.assay.studio.form.FormSpec;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Patch;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Problems;
import dev.assay.studio.web.Refusal;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A part of a checks file that has a form: its head, the rules of a column, or another rule.
 *
 * @param at a column's name or a rule's position; empty for a new one
 */
public record ChecksPart(Kind kind, String at) {
  /** Which sort of part. */
  public enum Kind {
    HEAD,
    COLUMN,
    RULE
  }

  private static final String COLUMNS = "columns";
  private static final String DECISIONS = "decisions";
  private static final List<String> RULES = List.of("rules");

  static ChecksPart of(Form form) {
    return new ChecksPart(Kind.valueOf(form.text("part")), form.text("at"));
  }

  /** The head, then each column, then each rule. */
  static List<ChecksPart> listIn(YamlEdit file) {
    List<ChecksPart> parts = new ArrayList<>(List.of(new ChecksPart(Kind.HEAD, "")));
    Items.at(file, List.of(COLUMNS))
        .keySet()
        .forEach(name -> parts.add(new ChecksPart(Kind.COLUMN, name)));
    int rules = file.root().find("rules").map(list -> list.items().size()).orElse(0);
    IntStream.range(0, rules).forEach(i -> parts.add(new ChecksPart(Kind.RULE, String.valueOf(i))));
    return parts;
  }

  boolean isNew() {
    return kind != Kind.HEAD && at.isEmpty();
  }

  List<FormSpec> forms() {
    return switch (kind) {
      case HEAD -> CheckForms.HEAD;
      case COLUMN -> CheckForms.COLUMN;
      case RULE -> CheckForms.RULES;
    };
  }

  Map<String, Object> itemIn(YamlEdit file) {
    if (isNew()) {
      return Map.of();
    }
    return switch (kind) {
      case HEAD -> Items.only(file, CheckForms.HEAD_KEYS);
      case COLUMN -> Map.of(COLUMNS, Map.of(at, Items.at(file, List.of(COLUMNS, at))));
      case RULE -> Items.at(file, List.of("rules", Integer.valueOf(at)));
    };
  }

  /** What the page calls an item of this part. */
  String nameOf(Map<String, Object> item) {
    return switch (kind) {
      case HEAD -> "purpose, measure and key";
      case COLUMN ->
          "column " + String.join(", ", Items.copy(item.getOrDefault(COLUMNS, "")).keySet());
      case RULE -> "rule " + item.getOrDefault("name", "");
    };
  }

  /** Whether a rule's result is one of an item of this part. */
  boolean gives(Map<String, Object> item, String id) {
    return switch (kind) {
      case HEAD -> id.startsWith("duplicate_key:");
      case COLUMN ->
          Items.copy(item.getOrDefault(COLUMNS, "")).keySet().stream()
              .anyMatch(
                  name ->
                      id.contains(":") && id.substring(id.indexOf(':') + 1).equalsIgnoreCase(name));
      case RULE -> id.equals(item.get("name"));
    };
  }

  /** Whether a place in the file that has the item lies in that item. */
  boolean holds(Place place, Map<String, Object> item, YamlEdit edited) {
    Optional<YamlNode.Entry> section =
        Problems.last(edited.root().entries(), YamlNode.Entry::keyNode, place);
    String key = section.map(YamlNode.Entry::key).orElse("");
    if (kind == Kind.COLUMN && key.equals(COLUMNS)) {
      return Problems.last(edited.root().get(key).entries(), YamlNode.Entry::keyNode, place)
          .map(column -> Items.copy(item.getOrDefault(COLUMNS, "")).containsKey(column.key()))
          .orElse(true);
    }
    if (kind == Kind.RULE && key.equals("rules")) {
      List<YamlNode> rules = edited.root().get(key).items();
      int own = isNew() ? rules.size() - 1 : Integer.parseInt(at);
      return Problems.last(rules, rule -> rule, place)
          .map(rule -> rules.indexOf(rule) == own)
          .orElse(true);
    }
    return kind == Kind.HEAD && CheckForms.HEAD_KEYS.contains(key);
  }

  YamlEdit write(YamlEdit file, Map<String, Object> item) {
    return switch (kind) {
      case HEAD -> writeHead(file, item);
      case COLUMN -> writeColumn(file, item);
      case RULE -> isNew() ? file.append(RULES, item) : changeRule(file, item);
    };
  }

  /** A column's own rule would take a new key's place, and a draft's is only a warning. */
  private YamlEdit writeHead(YamlEdit file, Map<String, Object> item) {
    Map<String, Object> old = itemIn(file);
    YamlEdit edited = Patch.of(file, List.of(), old, item, List.of(COLUMNS, "rules", "decisions"));
    List<String> key = keyIn(edited);
    if (key.equals(keyIn(file))) {
      return edited;
    }
    for (String column : Items.at(file, List.of(COLUMNS)).keySet()) {
      if (key.stream().anyMatch(column::equalsIgnoreCase)) {
        edited =
            without(
                edited,
                column,
                key.size() == 1 ? List.of("required", "unique") : List.of("required"));
      }
    }
    return edited;
  }

  private static List<String> keyIn(YamlEdit file) {
    return file.root().find("key").map(YamlNode::texts).orElse(List.of());
  }

  /**
   * A column's entry less some rules, unless it has a tolerance or a filter, which no draft gives.
   */
  private static YamlEdit without(YamlEdit file, String column, List<String> rules) {
    List<String> path = List.of(COLUMNS, column);
    Map<String, Object> old = Items.at(file, path);
    Map<String, Object> now = new LinkedHashMap<>(old);
    if (old.containsKey("tolerate") || old.containsKey("where") || !now.keySet().removeAll(rules)) {
      return file;
    }
    return List.of("severity", "why").containsAll(now.keySet())
        ? file.remove(path)
        : Patch.of(file, path, old, now, List.of());
  }

  /** Decisions name their rule, so they follow it to a new name. */
  private YamlEdit changeRule(YamlEdit file, Map<String, Object> item) {
    Map<String, Object> old = itemIn(file);
    YamlEdit edited = Patch.of(file, List.of("rules", Integer.valueOf(at)), old, item, List.of());
    Object name = item.get("name");
    if (name != null && !name.equals(old.get("name"))) {
      for (int decision : decisionsIn(file)) {
        edited = edited.set(List.of(DECISIONS, decision, "finding"), name);
      }
    }
    return edited;
  }

  /** The positions of the decisions on this part, the last first. */
  List<Integer> decisionsIn(YamlEdit file) {
    int count = file.root().find(DECISIONS).map(list -> list.items().size()).orElse(0);
    return IntStream.iterate(count - 1, i -> i >= 0, i -> i - 1)
        .filter(i -> gives(itemIn(file), findingOf(file, i)))
        .boxed()
        .toList();
  }

  /** Rules that are pointed at another column stay where they stand. */
  private YamlEdit writeColumn(YamlEdit file, Map<String, Object> item) {
    Map<String, Object> written = Items.copy(item.getOrDefault(COLUMNS, ""));
    Map<String, Object> now = new LinkedHashMap<>();
    Items.at(file, List.of(COLUMNS))
        .forEach(
            (name, rules) -> {
              if (!name.equals(at) && written.containsKey(name)) {
                throw Refusal.of(
                    "item.columns.column", name + " has rules already. Change those instead.");
              }
              now.putAll(name.equals(at) ? written : Map.of(name, rules));
            });
    now.putAll(written);
    return Patch.of(
        file,
        List.of(),
        Items.only(file, List.of(COLUMNS)),
        Map.of(COLUMNS, now),
        List.of("rules", "decisions"));
  }

  /** A rule's decisions go with it, or they would excuse the next rule of its name. */
  YamlEdit remove(YamlEdit file) {
    YamlEdit edited =
        kind == Kind.COLUMN
            ? file.remove(List.of(COLUMNS, at))
            : file.delete(RULES, Integer.parseInt(at));
    for (int decision : ownDecisionsIn(file)) {
      edited = edited.delete(List.of(DECISIONS), decision);
    }
    return edited;
  }

  /**
   * Those that nothing else needs. A key goes on testing its columns for missing and repeated
   * values.
   */
  List<Integer> ownDecisionsIn(YamlEdit file) {
    boolean inKey = kind == Kind.COLUMN && keyIn(file).stream().anyMatch(at::equalsIgnoreCase);
    return decisionsIn(file).stream()
        .filter(i -> !inKey || !findingOf(file, i).matches("(?s)(missing|duplicate_key):.*"))
        .toList();
  }

  private static String findingOf(YamlEdit file, int decision) {
    return Items.at(file, List.of(DECISIONS, decision)).getOrDefault("finding", "").toString();
  }
}
