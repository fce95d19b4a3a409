package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A column's values on a scale: numbers as they are, and dates as days since 1970. */
final class Scale {
  static final double SECONDS_A_DAY = 86_400;

  private static final Set<Type> DATES = Set.of(Type.DATE, Type.DATETIME, Type.TIMESTAMP);

  private final ColumnFacts column;
  private final Supplier<ValueCounts> sound;
  private final List<String> dictionary;
  private final @Nullable Spelling spelling;
  private final Type type;
  private final boolean number;
  private final Map<String, Double> known = new HashMap<>();
  private double @Nullable [] byCode;
  private @Nullable ValueCounts distributed;
  private @Nullable Distribution distribution;

  Scale(ColumnFacts column, Supplier<ValueCounts> sound, List<String> dictionary) {
    this.column = column;
    this.sound = sound;
    this.dictionary = dictionary;
    ColumnTyping typing = column.typing();
    spelling = typing == null ? null : typing.mainSpelling().orElse(null);
    type = spelling != null && column.type().equals(Type.STRING) ? spelling.type() : column.type();
    number = type.toString().matches("INT64|FLOAT64|(BIG)?NUMERIC.*");
  }

  /** The type of most values, which in a text column may be a number or a date. */
  Type type() {
    return type;
  }

  boolean isNumber() {
    return number;
  }

  /** Whether it holds numbers whose size means something, as an identifier's does not. */
  boolean isAmount() {
    return number && !ColumnNames.isIdentifier(column.name());
  }

  boolean isDate() {
    return DATES.contains(type);
  }

  /** A value's place on the scale, or NaN. */
  double of(String written) {
    Double place = known.get(written);
    if (place == null) {
      place = place(read(written));
      known.put(written, place);
    }
    return place;
  }

  double ofCode(int code) {
    if (byCode == null) {
      byCode = new double[dictionary.size()];
      for (int i = 0; i < byCode.length; i++) {
        byCode[i] = of(dictionary.get(i));
      }
    }
    return byCode[code];
  }

  /** The unclaimed values in order, with the table's least and greatest even if unsampled. */
  Distribution distribution(Predicate<String> isClaimed) {
    if (distribution == null || !sound.get().equals(distributed)) {
      distributed = sound.get();
      List<String> ends = new ArrayList<>();
      for (String end : Arrays.asList(column.min(), column.max())) {
        if (end != null && !column.complete() && !isClaimed.test(end)) {
          ends.add(end);
          known.put(end, place(readCanonical(end)));
        }
      }
      distribution = new Distribution(distributed, ends, this::of);
    }
    return distribution;
  }

  /** The column as a number or a date; NULL for cells of another kind. */
  Expr expr() {
    Expr cell = Sql.column(column.name());
    ColumnTyping typing = column.typing();
    if (!column.type().equals(Type.STRING) || spelling == null || typing == null) {
      return cell;
    }
    boolean castable =
        sound.get().top(50).stream()
            .allMatch(value -> Double.isNaN(of(value)) || of(value) == place(readCanonical(value)));
    return castable
        ? Sql.expr("SAFE_CAST({0} AS {1})", cell, number ? Type.NUMERIC : type)
        : spelling.convert(cell);
  }

  /** The day of a column of dates or moments. */
  Expr day() {
    return type.equals(Type.DATE) ? expr() : Sql.expr("DATE({0})", expr());
  }

  Expr literal(String written) {
    Object value = read(written);
    if (value instanceof BigDecimal decimal) {
      return literal(decimal);
    }
    return value == null ? Sql.expr("SAFE_CAST({0} AS {1})", written, type) : Sql.literal(value);
  }

  /** A number as it reads best: 5 rather than NUMERIC '5.00'. */
  static Expr literal(BigDecimal value) {
    BigDecimal bare = value.stripTrailingZeros();
    if (bare.scale() <= 0 && bare.precision() - bare.scale() <= 18) {
      return Sql.literal(bare.longValueExact());
    }
    return bare.precision() <= 15 ? Sql.literal(bare.doubleValue()) : Sql.literal(value);
  }

  static LocalDate date(double days) {
    return LocalDate.ofEpochDay((long) Math.floor(days));
  }

  private @Nullable Object read(String written) {
    Object value = spelling == null ? null : spelling.read(written).orElse(null);
    return value != null || column.type().equals(Type.STRING) ? value : readCanonical(written);
  }

  private @Nullable Object readCanonical(String text) {
    try {
      if (number) {
        return type.equals(Type.FLOAT64) ? Double.valueOf(text) : new BigDecimal(text);
      }
      String iso = text.replace(' ', 'T');
      if (type.equals(Type.DATE)) {
        return LocalDate.parse(iso);
      }
      if (type.equals(Type.DATETIME)) {
        return LocalDateTime.parse(iso);
      }
      return type.equals(Type.TIMESTAMP) ? Instant.parse(iso) : null;
    } catch (NumberFormatException | DateTimeException otherKind) {
      return null;
    }
  }

  static double place(@Nullable Object value) {
    if (value instanceof Number amount) {
      return Double.isFinite(amount.doubleValue()) ? amount.doubleValue() + 0.0 : Double.NaN;
    }
    if (value instanceof LocalDate date) {
      return (double) date.toEpochDay();
    }
    if (value instanceof LocalDateTime moment) {
      return moment.toEpochSecond(ZoneOffset.UTC) / SECONDS_A_DAY;
    }
    return value instanceof Instant instant ? instant.getEpochSecond() / SECONDS_A_DAY : Double.NaN;
  }
}
