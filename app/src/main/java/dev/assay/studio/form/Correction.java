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

/** The step that changes just one cell of a sample. A run stops unless it finds just one row. */
public record Correction(Preview sample, int row, String column) {
  private static final int MOST_KEY_COLUMNS = 4;

  /** Empty if a few other columns cannot tell the row from the rest. Empty text is no value. */
  public Optional<Map<String, Object>> to(String text) {
    int edited = sample.schema().names().indexOf(column);
    if (row >= sample.rows().size() || edited < 0) {
      return Optional.empty();
    }
    Map<String, Object> key = new LinkedHashMap<>();
    List<Preview.Line> alike = alike(sample.rows(), edited);
    for (int at : keyColumns(edited)) {
      key.put(sample.schema().names().get(at), valueOf(cell(at)));
      alike = alike(alike, at);
      if (alike.size() == 1) {
        Map<String, Object> body = new LinkedHashMap<>(Map.of("key", key));
        body.put("column", column);
        body.put("from", valueOf(cell(edited)));
        body.put("to", valueOf(text.isEmpty() ? null : text));
        return Optional.of(Map.of("correct", body));
      }
    }
    return Optional.empty();
  }

  /** Those that name a row best come first: an id, then texts and times, and only then numbers. */
  private List<Integer> keyColumns(int edited) {
    List<Long> different =
        IntStream.range(0, sample.schema().columns().size())
            .mapToObj(
                at -> sample.rows().stream().map(line -> line.cells().get(at)).distinct().count())
            .toList();
    return IntStream.range(0, different.size())
        .filter(at -> at != edited && cell(at) != null && typeOf(at).isOrderable())
        .boxed()
        .sorted(
            Comparator.comparing(
                    (Integer at) -> typeOf(at).isNumber() && !isId(at, different.get(at)))
                .thenComparing(different::get, Comparator.reverseOrder()))
        .limit(MOST_KEY_COLUMNS)
        .toList();
  }

  private boolean isId(int at, long different) {
    return typeOf(at).is(Type.Kind.INT64) && different * 10 >= sample.rows().size() * 9L;
  }

  private List<Preview.Line> alike(List<Preview.Line> lines, int at) {
    return lines.stream().filter(line -> Objects.equals(line.cells().get(at), cell(at))).toList();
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
