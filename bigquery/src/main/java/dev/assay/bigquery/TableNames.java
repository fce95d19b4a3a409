package dev.assay.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.TableId;
import dev.assay.error.AssayException;
import dev.assay.sql.Dialect;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of BigQuery's tables, as users write them and as SQL does. */
final class TableNames {
  private static final Pattern NAME =
      Pattern.compile(
          "(?:bq://)?(?:((?:[\\w.-]+:)?[\\w-]+)[.:])?(\\w+)\\.([\\p{L}\\p{M}\\p{N}_ -]+)");

  private TableNames() {}

  static Optional<String> project(String location) {
    Matcher name = NAME.matcher(location);
    return name.matches() ? Optional.ofNullable(name.group(1)) : Optional.empty();
  }

  static Optional<TableId> parse(String location, String project) {
    Matcher name = NAME.matcher(location);
    return name.matches()
        ? Optional.of(
            TableId.of(requireNonNullElse(name.group(1), project), name.group(2), name.group(3)))
        : Optional.empty();
  }

  static TableId require(String location, String project) {
    return parse(location, project)
        .orElseThrow(
            () ->
                new AssayException(
                    location
                        + " is not the name of a BigQuery table. Write bq://project.dataset.table."));
  }

  static String quoted(TableId table) {
    return Dialect.BIGQUERY.identifier(
        table.getProject() + "." + table.getDataset() + "." + table.getTable());
  }
}
