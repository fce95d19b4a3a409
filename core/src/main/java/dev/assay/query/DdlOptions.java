package dev.assay.query;

import dev.assay.connector.Partitioning;
import dev.assay.connector.TableDeclaration;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The OPTIONS of one statement. Each must be taken by what honours it, or it is refused. */
final class DdlOptions {
  static final String EXPIRY = "expiration_timestamp";
  static final String PARTITION_LIFETIME = "partition_expiration_days";

  /** They only describe, or say where and how BigQuery keeps the data. */
  private static final Set<String> REMARKS =
      Set.of(
          "description",
          "friendly_name",
          "labels",
          "location",
          "strict_mode",
          "enable_refresh",
          "refresh_interval_minutes",
          "max_staleness",
          "allow_non_incremental_definition");

  private final Job job;
  private final List<Ddl.Option> left;

  DdlOptions(Job job, List<Ddl.Option> options) {
    this.job = job;
    left = new ArrayList<>(options);
    left.removeIf(option -> REMARKS.contains(option.name()));
  }

  boolean has(String name) {
    return left.stream().anyMatch(option -> option.name().equals(name));
  }

  /** Empty if it is absent or NULL. */
  <T> Optional<T> take(String name, Type type, Class<T> sort) {
    Optional<Ddl.Option> found = left.stream().filter(own -> own.name().equals(name)).findFirst();
    found.ifPresent(left::remove);
    return found
        .map(
            option ->
                Sql.query("SELECT {0}", Sql.assigned(option.value(), type, "The option " + name)))
        .map(query -> sort.cast(job.engines().embedded().query(query).single().get(0)));
  }

  Optional<String> text(String name) {
    return take(name, Type.STRING, String.class);
  }

  List<String> texts(String name) {
    List<?> values = take(name, Type.array(Type.STRING), List.class).orElse(List.of());
    return values.stream().map(String::valueOf).toList();
  }

  Optional<Instant> expiry() {
    return take(EXPIRY, Type.TIMESTAMP, Instant.class);
  }

  Optional<Duration> days(String name) {
    return take(name, Type.FLOAT64, Double.class)
        .map(days -> Duration.ofSeconds(Math.round(days * 86_400)));
  }

  /** The table, with the lifetime that is given for its partitions, if one is. */
  TableDeclaration withPartitionLifetime(TableDeclaration table, Spot spot) {
    if (!has(PARTITION_LIFETIME)) {
      return table;
    }
    Optional<Duration> lifetime = days(PARTITION_LIFETIME);
    if (lifetime.isPresent() && table.partitioning().flatMap(Partitioning::period).isEmpty()) {
      throw new SqlException(
          spot,
          "The option "
              + PARTITION_LIFETIME
              + " is not supported unless PARTITION BY names a column of dates or times.");
    } else if (lifetime
        .filter(own -> own.toSeconds() <= 0 || own.toDays() > 3_650_000)
        .isPresent()) {
      throw new SqlException(spot, PARTITION_LIFETIME + " is above 0, and at most 3,650,000.");
    }
    return table.withPartitionsLasting(lifetime);
  }

  /** Takes an option of which one value says what is so in any case. */
  void allowOnly(String name, Type type, Object value, Spot spot) {
    if (!take(name, type, Object.class).orElse(value).equals(value)) {
      throw new SqlException(spot, "The option " + name + " is supported only as " + value + ".");
    }
  }

  /** Takes options that change nothing here. */
  void ignore(String... names) {
    left.removeIf(option -> List.of(names).contains(option.name()));
  }

  void refuseOthers() {
    if (!left.isEmpty()) {
      throw new SqlException(
          left.get(0).spot(), "The option " + left.get(0).name() + " is not supported here.");
    }
  }
}
