package dev.assay.suite.writes;

import dev.assay.Assay;
import dev.assay.engine.Rows;
import dev.assay.sql.type.Values;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A kind of destination, as the model test reaches it. A new connector needs only one of these. */
public interface ModelPlace {
  /** How a place differs from a plain table. */
  enum Trait {
    /** It has no column types, so numbers of any kind share a column. */
    UNTYPED,
    /** Its rows have an order. */
    ORDERED,
    /** Its columns outlast a replace. */
    KEEPS_DEFINITION,
    EMPTY_TEXT_IS_NULL,
    NULL_ARRAY_IS_EMPTY
  }

  /**
   * What is there.
   *
   * @param types each column's, where it has them
   * @param rows each cell as plain text
   * @param bytes each row as it stands in a text file; otherwise none
   */
  record Contents(
      List<String> names,
      List<String> types,
      List<List<@Nullable String>> rows,
      List<String> bytes) {}

  /** The {@code path} or {@code table} entry of a destination that no one has written yet. */
  String entry(String name);

  Contents read(Assay assay, Path folder, String name);

  Set<Trait> traits();

  default Set<ModelType> kinds() {
    return EnumSet.allOf(ModelType.class);
  }

  /** The local file, which the test may put back as it was, to stand for a kill before its swap. */
  default Optional<Path> file(Path folder, String name) {
    return Optional.empty();
  }

  /** Saves the same rows as another program would. */
  default void restyle(Path folder, String name) {}

  /** Tables that Assay can read back, at the locations that the function gives for names. */
  static ModelPlace table(UnaryOperator<String> location, Set<Trait> traits, Set<ModelType> kinds) {
    return new ModelPlace() {
      @Override
      public String entry(String name) {
        return "table: '" + location.apply(name) + "'";
      }

      @Override
      public Contents read(Assay assay, Path folder, String name) {
        return contentsOf(
            assay.table("stored", assay.source(location.apply(name))).sql("SELECT * FROM stored"));
      }

      @Override
      public Set<Trait> traits() {
        return traits;
      }

      @Override
      public Set<ModelType> kinds() {
        return kinds;
      }

      @Override
      public String toString() {
        return location.apply("table");
      }
    };
  }

  static Contents contentsOf(Rows rows) {
    return new Contents(
        rows.schema().names(),
        rows.schema().columns().stream().map(column -> column.type().kind().name()).toList(),
        rows.stream()
            .map(
                row ->
                    row.values().stream()
                        .<@Nullable String>map(value -> value == null ? null : Values.text(value))
                        .toList())
            .toList(),
        List.of());
  }
}
