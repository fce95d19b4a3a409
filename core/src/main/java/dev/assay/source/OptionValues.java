package dev.assay.source;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.source.file.Encodings;
import dev.assay.spelling.DateOrder;
import dev.assay.sql.Sql;
import dev.assay.sql.type.Type;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns reading options, as people type them, into values. */
final class OptionValues {
  private final Map<String, ?> values;

  OptionValues(Map<String, ?> values) {
    this.values = values;
  }

  ReadOptions toOptions() {
    if (values.isEmpty()) {
      return new ReadOptions(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());
    }
    Optional<Character> delimiter = text("delimiter").map(OptionValues::delimiter);
    Optional<Character> quote = text("quote").map(OptionValues::quote);
    if (delimiter.equals(Optional.of(quote.orElse('"')))) {
      throw wrong("delimiter", String.valueOf(delimiter.get()), "a character other than the quote");
    }
    return new ReadOptions(
        delimiter,
        quote,
        text("header").map(OptionValues::header),
        text("skip").map(OptionValues::skip),
        text("encoding").map(OptionValues::encoding),
        text("sheet"),
        text("records"),
        text("decimal").map(OptionValues::decimal),
        text("date-order").map(OptionValues::dateOrder),
        text("timezone").map(OptionValues::timezone),
        types(values.get("types")),
        Optional.<Object>ofNullable(values.get("missing")).map(OptionValues::list),
        text("header-rows").map(text -> count("header-rows", text)),
        text("table-number").map(text -> count("table-number", text)));
  }

  private Optional<String> text(String name) {
    return Optional.<Object>ofNullable(values.get(name)).map(String::valueOf);
  }

  private static char delimiter(String text) {
    return switch (lower(text)) {
      case "tab", "\\t" -> '\t';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "pipe" -> '|';
      case "space" -> ' ';
      default -> character("delimiter", text, "one character, or tab");
    };
  }

  private static char quote(String text) {
    return text.isEmpty() || lower(text).equals("none")
        ? ReadOptions.NO_QUOTE
        : character("quote", text, "one character, or none");
  }

  private static char character(String option, String text, String wanted) {
    if (text.length() != 1 || text.equals("\n") || text.equals("\r")) {
      throw wrong(option, text, wanted);
    }
    return text.charAt(0);
  }

  private static boolean header(String text) {
    return switch (lower(text)) {
      case "true", "yes" -> true;
      case "false", "no", "none" -> false;
      default -> throw wrong("header", text, "true or false (skip moves the header down)");
    };
  }

  private static int skip(String text) {
    if (!text.matches("[0-9]{1,9}")) {
      throw wrong("skip", text, "a number of lines");
    }
    return Integer.parseInt(text);
  }

  private static int count(String option, String text) {
    if (!text.matches("[1-9][0-9]{0,5}")) {
      throw wrong(option, text, "a number from 1");
    }
    return Integer.parseInt(text);
  }

  private static Charset encoding(String text) {
    try {
      return Encodings.named(text);
    } catch (IllegalArgumentException e) {
      throw wrong("encoding", text, "a name such as UTF-8, UTF-16 or windows-1252");
    }
  }

  private static char decimal(String text) {
    return switch (lower(text)) {
      case ".", "point", "dot" -> '.';
      case ",", "comma" -> ',';
      default -> throw wrong("decimal", text, "'.' or ','");
    };
  }

  private static DateOrder dateOrder(String text) {
    return switch (lower(text)) {
      case "dmy", "day-first" -> DateOrder.DMY;
      case "mdy", "month-first" -> DateOrder.MDY;
      case "ymd", "year-first" -> DateOrder.YMD;
      default -> throw wrong("date-order", text, "dmy, mdy or ymd");
    };
  }

  private static ZoneId timezone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw wrong("timezone", text, "a zone such as UTC, Europe/Berlin or +02:00");
    }
  }

  private static Map<String, Type> types(@Nullable Object value) {
    Map<String, Type> types = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((column, type) -> types.put(String.valueOf(column), type(type)));
    } else if (value != null) {
      // A comma inside NUMERIC(10,2) separates nothing.
      for (String pair : String.join(",", list(value)).split(",(?![^(]*\\))")) {
        int split = Math.max(pair.lastIndexOf('='), pair.lastIndexOf(':'));
        if (split < 1) {
          throw wrong("types", pair, "COLUMN=TYPE, such as zip=STRING");
        }
        types.put(pair.substring(0, split).strip(), type(pair.substring(split + 1)));
      }
    }
    return Collections.unmodifiableMap(types);
  }

  private static Type type(Object value) {
    return value instanceof Type type
        ? type
        : Sql.parseType(value.toString(), Place.startOf("types"));
  }

  private static List<String> list(Object value) {
    if (value instanceof Collection<?> items) {
      List<String> texts = new ArrayList<>();
      items.forEach(item -> texts.add(String.valueOf(item)));
      return List.copyOf(texts);
    }
    return List.of(value.toString().split(",", -1));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static AssayException wrong(String option, String text, String wanted) {
    return new AssayException(
        "The option " + option + " cannot be '" + text + "'. Give " + wanted + ".");
  }
}
