package dev.assay.connector;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * The column that a table is partitioned by.
 *
 * @param period the time that one partition holds; empty for ranges of integers
 * @param lifetime how long a partition lasts after the end of its period
 */
public record Partitioning(String column, Optional<Period> period, Optional<Duration> lifetime) {
  /** BigQuery keeps earlier rows, and those with NULL, outside the partitions of time. */
  private static final LocalDateTime EARLIEST = LocalDateTime.of(1960, 1, 1, 0, 0);

  /** The periods that BigQuery allows. */
  public enum Period {
    HOUR,
    DAY,
    MONTH,
    YEAR;

    LocalDateTime start(LocalDateTime time) {
      LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
      return switch (this) {
        case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
        case DAY -> day;
        case MONTH -> day.withDayOfMonth(1);
        case YEAR -> day.withDayOfYear(1);
      };
    }
  }

  public Partitioning lasting(Optional<Duration> other) {
    return new Partitioning(column, period, other);
  }

  /** The start in UTC of the oldest partition that has not expired. */
  Optional<LocalDateTime> oldest(Instant now) {
    return lifetime
        .map(own -> LocalDateTime.ofInstant(now.minus(own), ZoneOffset.UTC))
        .filter(EARLIEST::isBefore)
        .flatMap(time -> period.map(own -> own.start(time)));
  }

  /** A recipe may have replaced the rows with ones that lack the column. Those never expire. */
  Table unexpired(Table rows, Instant now) {
    return oldest(now)
        .filter(
            time -> rows.schema().find(column).filter(own -> own.type().isTemporal()).isPresent())
        .map(
            time ->
                Sql.query(
                    "SELECT * FROM {0} WHERE ({1} >= {2} AND {1} < {3}) IS NOT TRUE",
                    rows, Sql.expr("CAST({0} AS DATETIME)", Sql.column(column)), EARLIEST, time))
        .map(query -> Sql.view(rows.name(), query))
        .orElse(rows);
  }
}
