package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Dates or times in any of some layouts, the commonest first.
 *
 * @param zone where a TIMESTAMP without an offset was written
 */
public record TemporalSpelling(Type type, List<Layout> layouts, DateOrder order, ZoneId zone)
    implements Spelling {
  public static final String ISO_DATE = "%Y-%m-%d";
  public static final String ISO_TIME = "%H:%M:%E*S";

  /**
   * The layouts of a {@link TemporalText}.
   *
   * @param likeVersion whether 1.2.10 counts beside 01.02.10
   * @param openCentury whether years written as 50 to 68 count, which are as likely past as future
   */
  public record Layout(String date, String time, boolean likeVersion, boolean openCentury) {
    /** One that forgives all that inference distrusts, or nothing. */
    public Layout(String date, String time, boolean forgiving) {
      this(date, time, forgiving, forgiving);
    }

    /** Whether the numbers of its dates mean nothing without a {@link DateOrder}. */
    public boolean needsOrder() {
      return date.startsWith("%1");
    }

    /** The orders in which it is ever written. Nobody puts a short year first with points. */
    public List<DateOrder> orders() {
      if (!needsOrder()) {
        return List.of(DateOrder.YMD);
      }
      return date.endsWith("%3") && !date.contains(".")
          ? List.of(DateOrder.values())
          : List.of(DateOrder.DMY, DateOrder.MDY);
    }

    /** The GoogleSQL format of its date. */
    String dateFormat(DateOrder order) {
      List<String> parts =
          switch (order) {
            case DMY -> List.of("%d", "%m", "%y");
            case MDY -> List.of("%m", "%d", "%y");
            case YMD -> List.of("%y", "%m", "%d");
          };
      return date.replace("%1", parts.get(0))
          .replace("%2", parts.get(1))
          .replace("%3", parts.get(2));
    }

    private boolean covers(TemporalText text) {
      return date.equals(text.dateLayout())
          && time.equals(text.timeLayout())
          && (likeVersion || !text.likeVersion())
          && (openCentury || !text.hasOpenCentury());
    }

    public Type naturalType() {
      if (date.isEmpty() || time.isEmpty()) {
        return date.isEmpty() ? Type.TIME : Type.DATE;
      }
      boolean zoned = time.endsWith("Z") || time.endsWith("%Ez") || time.endsWith("UTC");
      return zoned ? Type.TIMESTAMP : Type.DATETIME;
    }

    /** Whether every engine's plain cast reads it. */
    boolean isIso() {
      return date.isEmpty()
          ? time.equals(ISO_TIME)
          : date.equals(ISO_DATE) && time.matches("([ T]%H:%M:%E\\*S(Z|%Ez)?)?");
    }
  }

  /**
   * An ISO date may lack a zero, as in 2026-1-5, but it is never a code that the zero would change.
   */
  @Override
  public boolean hasOneTextPerValue() {
    return layouts.size() == 1 && layouts.get(0).isIso() && !type.equals(Type.TIMESTAMP);
  }

  @Override
  public Optional<Object> read(String cell) {
    TemporalText text = TemporalText.parse(Cells.trim(cell));
    if (text == null || !covers(text)) {
      return Optional.empty();
    }
    if (type.equals(Type.TIME)) {
      return Optional.of(text.time());
    }
    LocalDate date = text.date(order);
    if (date == null) {
      return Optional.empty();
    }
    if (type.equals(Type.DATE)) {
      return text.time().equals(LocalTime.MIDNIGHT) ? Optional.of(date) : Optional.empty();
    }
    LocalDateTime local = date.atTime(text.time());
    ZoneOffset offset = text.offset();
    return Optional.of(
        type.equals(Type.DATETIME)
            ? local
            : local.atZone(offset == null ? zone : offset).toInstant());
  }

  @Override
  public Expr convert(Expr cell) {
    return convert(cell, value -> value);
  }

  @Override
  public Expr convert(Expr cell, UnaryOperator<Expr> check) {
    Expr trimmed = Sql.expr("TRIM({0})", cell);
    Expr rest = Sql.nullOf(type);
    for (int i = layouts.size() - 1; i >= 0; i--) {
      rest = whenWritten(layouts.get(i), trimmed, rest);
    }
    // The first layout is tried untrimmed too, which spares most cells the trimming.
    return quickly(layouts.get(0), cell, rest, check);
  }

  @Override
  public Expr convertVerified(Expr cell) {
    Layout only = layouts.get(0);
    return layouts.size() > 1
        ? convert(cell)
        : Sql.expr(
            "COALESCE({0}, {1})", asType(only.naturalType(), lenient(only, cell)), convert(cell));
  }

  @Override
  public Optional<Expr> bareCast(Expr cell) {
    Layout first = layouts.get(0);
    boolean plain =
        first.isIso()
            && first.naturalType().equals(type)
            && (type.equals(Type.DATE)
                || (type.equals(Type.DATETIME) && first.time().startsWith(" ")));
    return plain
        ? Optional.of(
            Sql.expr(
                "IF(BYTE_LENGTH({0}) = {1} AND {0} < ':', {2}, NULL)",
                cell, type.equals(Type.DATE) ? 10 : 19, cast(cell, type)))
        : Optional.empty();
  }

  @Override
  public Expr plain(Expr cell) {
    List<Expr> readings = new ArrayList<>();
    for (Layout layout : layouts) {
      Expr value;
      if (layouts.size() > 1) {
        value = parse("SAFE.", layout, cell);
      } else if (layout.isIso()) {
        value = Sql.expr("CAST({0} AS {1})", cell, layout.naturalType());
      } else {
        value = parse("", layout, cell);
      }
      readings.add(asType(layout.naturalType(), value));
    }
    return readings.size() == 1 ? readings.get(0) : Sql.expr("COALESCE({0})", readings);
  }

  private boolean covers(TemporalText text) {
    for (Layout layout : layouts) {
      if (layout.covers(text)) {
        return true;
      }
    }
    return false;
  }

  private Expr quickly(Layout layout, Expr cell, Expr otherwise, UnaryOperator<Expr> check) {
    Type natural = layout.naturalType();
    if (!layout.isIso() || natural.equals(Type.TIMESTAMP) || layout.time().startsWith("T")) {
      return check.apply(whenWritten(layout, cell, otherwise));
    }
    Expr value = cast(cell, natural);
    long length = natural.equals(Type.DATE) ? 10 : natural.equals(Type.TIME) ? 8 : 19;
    // With the cast in the first test, the engine computes it once for the test and the value.
    Expr tidy =
        Sql.expr(
            "ASSAY.TRUSTED_TEXT({3}) = {0} AND BYTE_LENGTH({0}) = {1} AND {0} < {2}",
            cell, length, natural.equals(Type.TIME) ? "24" : ":", value);
    return natural.equals(type)
        ? Cells.tidyOr(cell, tidy, value, check.apply(otherwise))
        : check.apply(Cells.tidyOr(cell, tidy, asType(natural, value), otherwise));
  }

  private Expr whenWritten(Layout layout, Expr text, Expr otherwise) {
    return Sql.expr(
        "CASE WHEN REGEXP_CONTAINS({0}, {1}) THEN {2} ELSE {3} END",
        text, pattern(layout), asType(layout.naturalType(), lenient(layout, text)), otherwise);
  }

  private Expr lenient(Layout layout, Expr text) {
    return layout.isIso() ? cast(text, layout.naturalType()) : parse("SAFE.", layout, text);
  }

  private static Expr cast(Expr text, Type natural) {
    return Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", text, Sql.nullOf(natural));
  }

  private Expr parse(String prefix, Layout layout, Expr text) {
    return Sql.expr(prefix + "PARSE_" + layout.naturalType() + "({0}, {1})", format(layout), text);
  }

  Expr asType(Type natural, Expr value) {
    if (natural.equals(type)) {
      return value;
    }
    if (type.equals(Type.DATE)) {
      return Sql.expr("IF(TIME({0}) = TIME '00:00:00', DATE({0}), NULL)", value);
    }
    return type.equals(Type.DATETIME)
        ? Sql.expr("DATETIME({0})", value)
        : Sql.expr(
            "TIMESTAMP({0}, {1})", value, zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId());
  }

  private String format(Layout layout) {
    return layout.dateFormat(order) + layout.time();
  }

  private String pattern(Layout layout) {
    String date = layout.dateFormat(order);
    if (layout.date().endsWith("%3")) {
      // Whatever the order, the last number has the two digits that %y stands for.
      date = date.substring(0, date.length() - 2) + "%y";
      if (!date.contains("/") && !layout.likeVersion()) {
        date = date.replace("%d", "%y").replace("%m", "%y");
      }
    }
    if (!layout.openCentury()) {
      date = date.replace("%y", "(?:[0-47-9]\\d|69)");
    }
    return "^" + pattern(date + layout.time()) + "$";
  }

  /** Parsers forgive much, and differently on each engine, so a strict pattern goes first. */
  static String pattern(String format) {
    return format
        .replace(".", "\\.")
        .replace("%Y%m%d", "%Y\\d{4}")
        .replace("%Y", "(?:[1-9]\\d{3}|0[1-9]\\d\\d|00[1-9]\\d|000[1-9])")
        .replace("%y", "\\d\\d")
        .replace("%m", "\\d\\d?")
        .replace("%d", "\\d\\d?")
        .replace("%b", "[A-Za-z]{3}")
        .replace("%B", "[A-Za-z]{4,9}")
        .replace("%H", "(?:[01]?\\d|2[0-3])")
        .replace("%I", "(?:0?[1-9]|1[0-2])")
        .replace("%M", "[0-5]\\d")
        .replace("%E*S", "[0-5]\\d(?:\\.\\d{1,6}0{0,3})?")
        .replace("%S", "[0-5]\\d")
        .replace("%Z", TemporalText.ZONE_NAME)
        .replace("%p", "[AaPp][Mm]")
        .replace("%Ez", "[-+](?:0\\d|1[0-4])(?::?[0-5]\\d)?");
  }
}
