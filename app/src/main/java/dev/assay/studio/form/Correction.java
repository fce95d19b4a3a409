package dev.assay.studio.form;

import dev.assay.recipe.Preview;
import dev.assay.sql.type.Type;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The step that changes just one cell of a sample. */
public record Correction(Preview sample, int row, String column) {
  private static final int MOST_KEY_COLUMNS = 4;

  /** Empty if the sample has no such cell, or it is a nested one. Empty text is no value. */
  public Optional<Map<String, Object>> to(String text) {
    int edited = sample.schema().names().indexOf(column);
    if (row < 0 || row >= sample.rows().size() || edited < 0 || !typeOf(edited).isOrderable()) {
      return Optional.empty();
    }
    List<Integer> keyColumns = keyColumns(edited);
    Map<String, Object> key = new LinkedHashMap<>();
    keyColumns.forEach(at -> key.put(sample.schema().names().get(at), valueOf(cell(at))));
    Map<String, Object> body = new LinkedHashMap<>(Map.of("key", key));
    List<Integer> alike = rowsAlike(edited, keyColumns);
    if (alike.size() > 1) {
      body.put("occurrence", alike.indexOf(row) + 1);
    }
    body.put("column", column);
    body.put("from", valueOf(cell(edited)));
    body.put("to", valueOf(text.isEmpty() ? null : text));
    return Optional.of(Map.of("correct", body));
  }

  /**
   * A few columns that name the row. Where those fail, all that vary: then only copies are left to
   * be counted, so their order cannot lead to another row.
   */
  private List<Integer> keyColumns(int edited) {
    List<Long> different =
        IntStream.range(0, sample.schema().columns().size())
            .mapToObj(
                at -> sample.rows().stream().map(line -> line.cells().get(at)).distinct().count())
            .toList();
    List<Integer> others = bestNamesFirst(edited, different);
    for (int count = 1; count <= Math.min(MOST_KEY_COLUMNS, others.size()); count++) {
      if (rowsAlike(edited, others.subList(0, count)).size() == 1) {
        return others.subList(0, count);
      }
    }
    List<Integer> varying = others.stream().filter(at -> different.get(at) > 1).toList();
    return varying.isEmpty() ? List.of(edited) : varying;
  }

  /** An id, then texts and times, and only then numbers and empty cells. */
  private List<Integer> bestNamesFirst(int edited, List<Long> different) {
    return IntStream.range(0, different.size())
        .filter(at -> at != edited && typeOf(at).isOrderable())
        .boxed()
        .sorted(
            Comparator.comparing((Integer at) -> cell(at) == null)
                .thenComparing(at -> typeOf(at).isNumber() && !isId(at, different.get(at)))
                .thenComparing(different::get, Comparator.reverseOrder()))
        .toList();
  }

  private boolean isId(int at, long different) {
    return typeOf(at).is(Type.Kind.INT64) && different * 10 >= sample.rows().size() * 9L;
  }

  /** The positions of the rows that have this one's old value and key. */
  private List<Integer> rowsAlike(int edited, List<Integer> key) {
    return IntStream.range(0, sample.rows().size())
        .filter(other -> agrees(other, edited) && key.stream().allMatch(at -> agrees(other, at)))
        .boxed()
        .toList();
  }

  private boolean agrees(int other, int at) {
    return Objects.equals(sample.rows().get(other).cells().get(at), cell(at));
  }

  private @Nullable String cell(int at) {
    return sample.rows().get(row).cells().get(at);
  }

  private Type typeOf(int at) {
    return sample.schema().columns().get(at).type();
  }

  private static Object valueOf(@Nullable String cell) {
    return cell == null ? Optional.empty() : cell;
  }
}
