package dev.assay.source;

import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.spelling.DateOrder;
import dev.assay.sql.type.Type;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the user says about how to read a source. Whatever is left out is worked out from the data.
 *
 * @param quote the quote character, or {@link #NO_QUOTE}
 * @param skip the number of lines above the header
 * @param sheet a sheet's name, or its position from 1
 * @param records the path of the records inside a JSON document
 * @param decimal the decimal mark, a point or a comma
 * @param types declared types, by column
 * @param missing the texts that mean "no value" in every column
 * @param headerRows the number of rows whose cells are joined into names
 * @param tableNumber which of the tables in a file or sheet to read, from 1
 */
public record ReadOptions(
    Optional<Character> delimiter,
    Optional<Character> quote,
    Optional<Boolean> header,
    Optional<Integer> skip,
    Optional<Charset> encoding,
    Optional<String> sheet,
    Optional<String> records,
    Optional<Character> decimal,
    Optional<DateOrder> dateOrder,
    Optional<ZoneId> timezone,
    Map<String, Type> types,
    Optional<List<String>> missing,
    Optional<Integer> headerRows,
    Optional<Integer> tableNumber) {
  /** The names of the options that choose among the tables of a file. */
  public static final List<String> CHOOSING_TABLE = List.of("sheet", "table-number", "records");

  /** The value of {@link #quote} that makes quotes ordinary characters. */
  public static final char NO_QUOTE = '\uffff';

  /** The options' names, in YAML and as flags. */
  public static final List<String> NAMES =
      List.of(
          "delimiter",
          "quote",
          "header",
          "skip",
          "encoding",
          "sheet",
          "records",
          "decimal",
          "date-order",
          "timezone",
          "types",
          "missing",
          "header-rows",
          "table-number");

  public static final ReadOptions NONE = of(Map.of());

  /**
   * Reads options from YAML or flags. A value is text, a number or a Boolean; {@code missing} may
   * be a list and {@code types} a map, or else comma-separated text ({@code id=STRING,n=INT64}).
   */
  public static ReadOptions of(Map<String, ?> values) {
    for (String name : values.keySet()) {
      if (!NAMES.contains(name)) {
        throw new AssayException(
            "There is no reading option '"
                + name
                + "'. "
                + Names.nearest(name, NAMES)
                    .map(nearest -> "Did you mean '" + nearest + "'?")
                    .orElse("The options are " + String.join(", ", NAMES) + "."));
      }
    }
    return new OptionValues(values).toOptions();
  }

  /** These options, with a decimal mark if they name none. */
  public ReadOptions orDecimal(char mark) {
    return new ReadOptions(
        delimiter,
        quote,
        header,
        skip,
        encoding,
        sheet,
        records,
        Optional.of(decimal.orElse(mark)),
        dateOrder,
        timezone,
        types,
        missing,
        headerRows,
        tableNumber);
  }

  public ReadOptions choosingTable() {
    Map<String, Object> values = written();
    values.keySet().retainAll(CHOOSING_TABLE);
    return of(values);
  }

  /** These options, less one. */
  public ReadOptions without(String name) {
    Map<String, Object> values = written();
    return values.remove(name) == null ? this : of(values);
  }

  /** The options that are set, as {@link #of} takes them. */
  public Map<String, Object> written() {
    Map<String, Object> values = new LinkedHashMap<>();
    List<Optional<?>> plain =
        List.of(
            delimiter,
            quote.map(mark -> mark == NO_QUOTE ? "none" : mark),
            header,
            skip,
            encoding,
            sheet,
            records,
            decimal,
            dateOrder.map(order -> order.name().toLowerCase(Locale.ROOT)),
            timezone);
    for (int i = 0; i < plain.size(); i++) {
      if (plain.get(i).isPresent()) {
        values.put(NAMES.get(i), plain.get(i).get().toString());
      }
    }
    Map<String, String> typeNames = new LinkedHashMap<>();
    types.forEach((column, type) -> typeNames.put(column, type.toString()));
    if (!types.isEmpty()) {
      values.put("types", typeNames);
    }
    missing.ifPresent(words -> values.put("missing", words));
    headerRows.ifPresent(rows -> values.put("header-rows", rows.toString()));
    tableNumber.ifPresent(number -> values.put("table-number", number.toString()));
    return values;
  }

  /**
   * These options, changed as others have been. What that change left alone stays as it is here.
   */
  public ReadOptions changed(ReadOptions before, ReadOptions after) {
    Map<String, Object> values = changed(written(), before.written(), after.written());
    values.put("types", changed(types, before.types, after.types));
    if (missing.isPresent() && after.missing.isPresent()) {
      List<String> known = before.missing.orElse(List.of());
      Set<String> words = new LinkedHashSet<>(missing.get());
      words.removeIf(word -> known.contains(word) && !after.missing.get().contains(word));
      after.missing.get().stream().filter(word -> !known.contains(word)).forEach(words::add);
      values.put("missing", List.copyOf(words));
    }
    return of(values);
  }

  private static <V> Map<String, V> changed(
      Map<String, V> own, Map<String, V> before, Map<String, V> after) {
    Map<String, V> values = new LinkedHashMap<>(own);
    values.keySet().removeIf(key -> before.containsKey(key) && !after.containsKey(key));
    after.forEach(
        (key, value) -> {
          if (!value.equals(before.get(key))) {
            values.put(key, value);
          }
        });
    return values;
  }

  /** These options, with those given taking their place. Types are merged column by column. */
  public ReadOptions with(Map<String, ?> others) {
    Map<String, Object> values = written();
    values.putAll(others);
    Map<String, Type> merged = new LinkedHashMap<>(types);
    merged.putAll(of(others).types());
    values.put("types", merged);
    return of(values);
  }
}
