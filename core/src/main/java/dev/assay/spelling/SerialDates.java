package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Dates as written, or as a spreadsheet's count of days. Only counts of five digits are taken (1927
 * to 2173), so that a year or a quantity is never read as a day. A fraction is the time of day, to
 * the nearest second.
 */
public record SerialDates(TemporalSpelling written, DayZero dayZero) implements Spelling {
  /** The day that a workbook counts from. Older ones from a Mac count from 1904. */
  public enum DayZero {
    IN_1899(DAY_ZERO.atStartOfDay()),
    IN_1904(LocalDateTime.of(1904, 1, 1, 0, 0));

    private final LocalDateTime start;

    DayZero(LocalDateTime start) {
      this.start = start;
    }
  }

  public static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  private static final Pattern SERIAL = Pattern.compile("^[1-9]\\d{4}(?:[.,]\\d{1,20})?$");

  public static boolean isSerial(String trimmed) {
    return SERIAL.matcher(trimmed).matches();
  }

  @Override
  public Type type() {
    return written.type();
  }

  @Override
  public Optional<Object> read(String cell) {
    String text = Cells.trim(cell);
    if (!isSerial(text)) {
      return written.read(cell);
    }
    double fraction = Double.parseDouble("0" + text.substring(5).replace(',', '.'));
    LocalDateTime time =
        dayZero
            .start
            .plusDays(Long.parseLong(text.substring(0, 5)))
            .plusSeconds(Math.round(fraction * 86_400));
    if (type().equals(Type.DATE)) {
      return time.toLocalTime().equals(LocalTime.MIDNIGHT)
          ? Optional.of(time.toLocalDate())
          : Optional.empty();
    }
    return Optional.of(
        type().equals(Type.DATETIME) ? time : time.atZone(written.zone()).toInstant());
  }

  @Override
  public Expr convert(Expr cell) {
    return either(Sql.expr("TRIM({0})", cell), written.convert(cell));
  }

  @Override
  public Expr plain(Expr cell) {
    return either(cell, written.plain(cell));
  }

  private Expr either(Expr text, Expr otherwise) {
    Expr time =
        Sql.expr(
            """
            DATETIME_ADD(
              DATETIME_ADD({1}, INTERVAL SAFE_CAST(SUBSTR({0}, 1, 5) AS INT64) DAY),
              INTERVAL CAST(ROUND(86400 * SAFE_CAST(CONCAT('0.', SUBSTR({0}, 7), '0') AS FLOAT64)) AS INT64) SECOND)""",
            text, dayZero.start);
    return Sql.expr(
        "IF(REGEXP_CONTAINS({0}, {1}), {2}, {3})",
        text, SERIAL.pattern(), written.asType(Type.DATETIME, time), otherwise);
  }
}
