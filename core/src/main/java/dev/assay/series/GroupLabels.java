package dev.assay.series;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.Row;
import dev.assay.privacy.ColumnSample;
import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values, as text, that the rows of one group have in the columns that they are grouped by. */
public record GroupLabels(List<String> columns, List<@Nullable String> values)
    implements Comparable<GroupLabels> {
  private static final Comparator<@Nullable String> NULL_FIRST =
      Comparator.nullsFirst(Comparator.naturalOrder());

  /** The group of a row that starts with its values. */
  public static GroupLabels of(Row row, List<String> columns) {
    List<@Nullable String> values = new ArrayList<>();
    row.values().subList(0, columns.size()).forEach(value -> values.add((String) value));
    return new GroupLabels(columns, Collections.unmodifiableList(values));
  }

  /** Whether the rows are not grouped, so that this is the whole table. */
  public boolean isEmpty() {
    return columns.isEmpty();
  }

  /** The values, with NULL as that word. */
  public List<String> labels() {
    return values.stream().map(value -> requireNonNullElse(value, "NULL")).toList();
  }

  /** Such as "store 031, till 2"; "the table" where the rows are not grouped. */
  public Text describe() {
    return isEmpty()
        ? Text.of("the table")
        : Text.join(
            ", ",
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        Text.format(
                            "{} {}", columns.get(i), Text.cell(columns.get(i), values.get(i))))
                .toList());
  }

  /** The condition that selects the group's rows from a table. */
  public Expr condition(Schema schema) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Expr cell = Sql.column(columns.get(i));
      boolean text = schema.require(columns.get(i), null).type().is(Kind.STRING);
      parts.add(
          values.get(i) == null
              ? Sql.expr("{0} IS NULL", cell)
              : Sql.expr(text ? "{0} = {1}" : "CAST({0} AS STRING) = {1}", cell, values.get(i)));
    }
    return Sql.and(parts);
  }

  /** What some groups show of their columns, each of whose values stands for many rows. */
  public static List<ColumnSample> samples(List<GroupLabels> groups) {
    List<String> columns = groups.isEmpty() ? List.of() : groups.get(0).columns();
    List<ColumnSample> samples = new ArrayList<>();
    for (String name : columns) {
      int part = samples.size();
      List<String> values = groups.stream().map(key -> key.labels().get(part)).distinct().toList();
      samples.add(new ColumnSample(name, values, Long.MAX_VALUE, values.size()));
    }
    return samples;
  }

  /** The same group, with what a mask shows of its values. */
  public GroupLabels masked(Mask mask) {
    List<@Nullable String> shown = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      String value = values.get(i);
      shown.add(value == null ? null : Text.cell(columns.get(i), value).masked(mask).toString());
    }
    return new GroupLabels(columns, Collections.unmodifiableList(shown));
  }

  public Json json() {
    Json json = Json.object();
    for (int i = 0; i < columns.size(); i++) {
      json.put(columns.get(i), Text.cell(columns.get(i), values.get(i)));
    }
    return json;
  }

  @Override
  public int compareTo(GroupLabels other) {
    int order = 0;
    for (int i = 0; order == 0 && i < values.size(); i++) {
      order = NULL_FIRST.compare(values.get(i), other.values.get(i));
    }
    return order;
  }
}
