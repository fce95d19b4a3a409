package dev.assay.connector.database;

import dev.assay.sql.analysis.TableScan;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides what to ask of a database. The embedded engine still applies every condition, so one that
 * is left out costs only time. Text is never compared there, since collations differ.
 */
final class Pushdown {
  private Pushdown() {}

  /** The least that serves all these scans of a table whose columns are read as these types. */
  static Selection of(List<TableScan> scans, Selection whole, List<Type> types, Vendor vendor) {
    Set<String> read =
        scans.stream().flatMap(scan -> scan.columns().stream()).collect(Collectors.toSet());
    List<DatabaseColumn> columns =
        whole.columns().stream().filter(column -> read.contains(column.name())).toList();
    if (scans.size() > 1) {
      return new Selection(whole.from(), columns, List.of(), OptionalLong.empty());
    }
    List<String> conditions = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      DatabaseColumn column = whole.columns().get(i);
      for (TableScan.Test test : scans.get(0).tests()) {
        if (test.column().equals(column.name()) && types.get(i).sameAs(column.type())) {
          condition(test, column, vendor).ifPresent(conditions::add);
        }
      }
    }
    return new Selection(whole.from(), columns, conditions, scans.get(0).limit());
  }

  private static Optional<String> condition(
      TableScan.Test test, DatabaseColumn column, Vendor vendor) {
    List<String> constants =
        test.constants().stream()
            .flatMap(value -> vendor.constant(column, value).stream())
            .toList();
    if (constants.isEmpty() || constants.size() < test.constants().size()) {
      return Optional.empty();
    }
    return Optional.of(
        vendor.quoted(column.name())
            + " "
            + test.operator()
            + " ("
            + String.join(", ", constants)
            + ")");
  }
}
