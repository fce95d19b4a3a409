package dev.assay.profile.count;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of each value of many expressions, counted in one scan and one shuffle and then stored.
 * Of a text it keeps every value, and of any other type only those that repeat.
 */
final class SharedShuffle {
  private final Map<Expr, Type> keys;
  private final Map<Expr, Integer> numbers = new LinkedHashMap<>();

  /** Each type has a column, which is NULL in the rows of the other types. Text is the first. */
  private final List<Type> slots;

  private final Table counts;

  SharedShuffle(Engine engine, Table rows, Map<Expr, Type> keys) {
    this.keys = keys;
    keys.keySet().forEach(key -> numbers.put(key, numbers.size()));
    slots = Stream.concat(Stream.of(Type.STRING), keys.values().stream()).distinct().toList();
    counts = engine.materialise(counting(rows));
  }

  boolean has(Expr key) {
    return keys.containsKey(key);
  }

  /** A query of (value, n). */
  Query countsOf(Expr key) {
    return Sql.query(
        "SELECT {0} AS value, n FROM {1} WHERE number = {2}",
        slot(slots.indexOf(keys.get(key))), counts, requireNonNull(numbers.get(key)));
  }

  /** A query that fills the listing of each of these texts. */
  Query filling(Map<Expr, QueryBatch.Listing> listings) {
    List<Expr> cases = new ArrayList<>();
    listings.forEach(
        (key, listing) -> {
          cases.add(Sql.expr("number = {0}", requireNonNull(numbers.get(key))));
          cases.add(Sql.literal(listing.id));
        });
    return Sql.query(
        "SELECT {0} AS list, {1} AS text, n FROM {2} WHERE number IN ({3})",
        Sql.caseWhen(cases, Sql.literal(null)),
        slot(0),
        counts,
        listings.keySet().stream().map(numbers::get).toList());
  }

  private Query counting(Table rows) {
    List<Expr> items = new ArrayList<>();
    List<From.Group> groups = new ArrayList<>();
    numbers.forEach(
        (key, number) -> {
          List<String> names = new ArrayList<>();
          for (Type type : slots) {
            String name = "key" + items.size();
            items.add(Sql.as(type.equals(keys.get(key)) ? key : Sql.nullOf(type), name));
            names.add(name);
          }
          groups.add(new From.Group(names, Sql.literal(number)));
        });
    List<Expr> values = IntStream.range(0, slots.size()).mapToObj(SharedShuffle::slot).toList();
    // A template has no hole for the names that UNPIVOT gives.
    String names =
        IntStream.range(0, slots.size()).mapToObj(i -> "slot" + i).collect(joining(", "));
    return Sql.query(
        "SELECT number, {0}, COUNT(*) AS n FROM (SELECT {1} FROM {2}) UNPIVOT(("
            + names
            + ") FOR number IN ({3})) GROUP BY number, {0} HAVING {4} IS NOT NULL OR COUNT(*) > 1",
        values,
        items,
        rows,
        groups,
        slot(0));
  }

  private static Expr slot(int index) {
    return Sql.column("slot" + index);
  }
}
