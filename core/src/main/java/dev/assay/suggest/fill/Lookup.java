package dev.assay.suggest.fill;

import dev.assay.spelling.NumberText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The typed answers as a table from one column's values, for when no rule gives them. */
public final class Lookup {
  private final int column;
  private final Map<String, String> pairs = new LinkedHashMap<>();
  private boolean confirmed;

  private Lookup(int column) {
    this.column = column;
  }

  /**
   * The lookup that fills some other row, unless several columns could be its key and the examples
   * do not tell which.
   *
   * @param keepsOthers whether a value that was not typed stays as it is, as in an edited column
   */
  public static Optional<Synthesiser.Learned> learn(
      List<Expr> texts, List<Example> examples, List<Inputs> others, boolean keepsOthers) {
    List<Lookup> possible =
        IntStream.range(0, texts.size())
            .mapToObj(Lookup::new)
            .filter(lookup -> lookup.takes(examples) && lookup.isOfCategories(others))
            .filter(lookup -> lookup.confirmed || texts.size() == 1 || !lookup.isOfNumbers())
            .toList();
    List<Lookup> likely =
        narrowed(narrowed(possible, lookup -> lookup.confirmed), Lookup::abbreviates);
    if (likely.size() != 1) {
      return Optional.empty();
    }
    Lookup lookup = likely.get(0);
    boolean isSure = lookup.confirmed || lookup.abbreviates() || texts.size() == 1;
    return Optional.of(
        new Synthesiser.Learned(
            List.of(lookup.program(texts.get(lookup.column), keepsOthers)),
            others.stream().filter(row -> !isSure && lookup.answer(row) != null).findFirst()));
  }

  private static List<Lookup> narrowed(List<Lookup> lookups, Predicate<Lookup> test) {
    return lookups.stream().anyMatch(test) ? lookups.stream().filter(test).toList() : lookups;
  }

  /** Whether each example has a key, and no key has two answers. */
  private boolean takes(List<Example> examples) {
    for (Example example : examples) {
      String key = example.inputs().cells().get(column);
      String known = key == null ? null : pairs.putIfAbsent(key, example.output());
      if (key == null || (known != null && !known.equals(example.output()))) {
        return false;
      }
      confirmed |= known != null;
    }
    confirmed &= Set.copyOf(pairs.values()).size() > 1;
    return true;
  }

  /**
   * Whether the typed keys come again, and not as any two days or amounts may happen to be equal.
   */
  private boolean isOfCategories(List<Inputs> others) {
    long again = others.stream().filter(row -> answer(row) != null).count();
    long fresh =
        others.stream()
            .filter(row -> answer(row) == null)
            .map(row -> String.valueOf(row.cells().get(column)))
            .distinct()
            .count();
    return again > 0 && (pairs.size() + fresh) * 5 <= (pairs.size() + others.size()) * 4L;
  }

  /** An answer that goes with a number is more likely worked out from it than looked up. */
  private boolean isOfNumbers() {
    return pairs.keySet().stream().allMatch(key -> NumberText.parse(key, '.') != null);
  }

  /** Whether each key starts as its answer does, like US and United States. */
  private boolean abbreviates() {
    return pairs.size() > 1
        && pairs.entrySet().stream()
            .allMatch(pair -> pair.getKey().regionMatches(true, 0, pair.getValue(), 0, 1));
  }

  private @Nullable String answer(Inputs row) {
    return pairs.get(row.cells().get(column));
  }

  private Program program(Expr text, boolean keepsOthers) {
    List<Expr> cases = new ArrayList<>();
    pairs.forEach(
        (key, answer) ->
            cases.addAll(List.of(Sql.expr("{0} = {1}", text, key), Sql.literal(answer))));
    Expr sql = Sql.caseWhen(cases, keepsOthers ? text : Sql.literal(null));
    return new Program(sql, sql, "a lookup of the typed pairs", this::answer, 0, 0);
  }
}
