package dev.assay.suggest.step;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A recipe step that Assay has put together. */
public sealed interface ProposedStep {
  /** Its verb and body, for writing as YAML or JSON. */
  Map<String, Object> written();

  /** What it does, for a step that comes with no better title. */
  String description();

  /** What it does to the rows that are counted for it, as in "removes 3 rows". */
  default String action() {
    return "changes";
  }

  /** One step that does both, if there is one. The two must not read each other's results. */
  default Optional<ProposedStep> with(ProposedStep other) {
    return Optional.empty();
  }

  /** Gives columns, old or new, the values of expressions. */
  record Assign(Map<String, Expr> values) implements ProposedStep {
    public Assign(String column, Expr value) {
      this(Map.of(column, value));
    }

    @Override
    public String description() {
      return "Set "
          + values.entrySet().stream()
              .map(each -> each.getKey() + " to " + Sql.text(each.getValue()))
              .collect(joining(", and "));
    }

    @Override
    public Map<String, Object> written() {
      Map<String, String> body = new LinkedHashMap<>();
      values.forEach((column, value) -> body.put(column, Sql.text(value)));
      return Map.of("set", body);
    }

    @Override
    public Optional<ProposedStep> with(ProposedStep other) {
      return other instanceof Assign more
          ? united(values, more.values).map(Assign::new)
          : Optional.empty();
    }
  }

  /** How a cast reads a column's text. */
  record CastTarget(
      Type type, List<String> formats, Optional<Character> decimal, List<String> missing) {
    private Object written() {
      Map<String, Object> body = new LinkedHashMap<>(Map.of("type", type.toString()));
      if (!formats.isEmpty()) {
        body.put("formats", formats);
      }
      decimal.ifPresent(mark -> body.put("decimal", mark.toString()));
      if (!missing.isEmpty()) {
        body.put("missing", missing);
      }
      return body.size() == 1 ? type.toString() : body;
    }
  }

  record Cast(Map<String, CastTarget> targets) implements ProposedStep {
    public Cast(String column, CastTarget target) {
      this(Map.of(column, target));
    }

    @Override
    public String description() {
      return "Convert " + Figures.list(List.copyOf(targets.keySet()));
    }

    @Override
    public Map<String, Object> written() {
      Map<String, Object> body = new LinkedHashMap<>();
      targets.forEach((column, target) -> body.put(column, target.written()));
      return Map.of("cast", body);
    }

    @Override
    public Optional<ProposedStep> with(ProposedStep other) {
      return other instanceof Cast more
          ? united(targets, more.targets).map(Cast::new)
          : Optional.empty();
    }
  }

  /** Writes the values of each list as the one that leads to it. */
  record Merge(String column, Map<String, List<String>> values) implements ProposedStep {
    @Override
    public String description() {
      return "Merge values of " + column;
    }

    @Override
    public Map<String, Object> written() {
      Map<String, Object> body = new LinkedHashMap<>(Map.of("column", column));
      body.put("values", values);
      return Map.of("map", body);
    }
  }

  record Filter(Expr keep) implements ProposedStep {
    @Override
    public String description() {
      return "Keep only the rows where " + Sql.text(keep);
    }

    @Override
    public Map<String, Object> written() {
      return Map.of("filter", Sql.text(keep));
    }

    @Override
    public String action() {
      return "removes";
    }
  }

  record Validate(Expr expect, String reason) implements ProposedStep {
    @Override
    public String description() {
      return "Reject the rows where " + reason;
    }

    @Override
    public Map<String, Object> written() {
      Map<String, Object> body = new LinkedHashMap<>(Map.of("expect", Sql.text(expect)));
      body.put("reason", reason);
      return Map.of("validate", body);
    }

    @Override
    public String action() {
      return "rejects";
    }
  }

  /** Keeps one row of each key or, with no key, of each set of exact copies. */
  record Dedupe(List<String> key, boolean keepsLast) implements ProposedStep {
    @Override
    public String description() {
      return key.isEmpty()
          ? "Drop the exact copies" + (keepsLast ? ", and keep the last" : "")
          : "Keep the " + (keepsLast ? "last" : "first") + " row of each " + Figures.list(key);
    }

    @Override
    public Map<String, Object> written() {
      Map<String, Object> body = new LinkedHashMap<>();
      if (!key.isEmpty()) {
        body.put("key", key);
      }
      if (keepsLast) {
        body.put("keep", "last");
      }
      return Map.of("dedupe", body);
    }

    @Override
    public String action() {
      return "removes";
    }
  }

  record Rename(Map<String, String> names) implements ProposedStep {
    @Override
    public String description() {
      return "Rename "
          + names.entrySet().stream()
              .map(each -> each.getKey() + " to " + each.getValue())
              .collect(joining(", and "));
    }

    @Override
    public Map<String, Object> written() {
      return Map.of("rename", names);
    }
  }

  record Drop(List<String> columns) implements ProposedStep {
    @Override
    public String description() {
      return "Drop the " + Figures.plural(columns.size(), "column") + " " + Figures.list(columns);
    }

    @Override
    public Map<String, Object> written() {
      return Map.of("drop", columns);
    }
  }

  /** A left join, whose condition calls the other table {@code alias}. */
  record Join(String location, String alias, String on) implements ProposedStep {
    /** A name for the other table, whose prefix none of these columns has from an earlier join. */
    public static String freeAlias(List<String> columns) {
      return Stream.iterate(1, n -> n + 1)
          .map(n -> n == 1 ? "other" : "other" + n)
          .filter(
              alias -> columns.stream().noneMatch(name -> Schema.key(name).startsWith(alias + "_")))
          .findFirst()
          .orElseThrow();
    }

    @Override
    public String description() {
      return "Join " + location + " on " + on;
    }

    @Override
    public Map<String, Object> written() {
      Map<String, Object> body = new LinkedHashMap<>(Map.of("type", "left"));
      body.put("with", location);
      body.put("as", alias);
      body.put("on", on);
      return Map.of("join", body);
    }

    @Override
    public String action() {
      return "matches";
    }
  }

  private static <V> Optional<Map<String, V>> united(Map<String, V> first, Map<String, V> second) {
    Map<String, V> both = new LinkedHashMap<>(first);
    both.putAll(second);
    return both.size() == first.size() + second.size() ? Optional.of(both) : Optional.empty();
  }
}
