package dev.assay.source;

import dev.assay.source.feed.CellFeed;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An opened file, set of files or table. */
public interface Source {
  /** The hidden column that names each row's file. */
  String FILE_NAME = "_FILE_NAME";

  /** The location as the user gave it. */
  String name();

  ReadOptions options();

  /**
   * The cells as written: STRING columns for delimited text and sheets, where an empty cell is
   * NULL. Large files are offered unchecked, and a scan that meets anything untidy fails. So ask
   * again after {@link #verify}.
   */
  Table table();

  /** Whether a column is text whose type is to be inferred. */
  boolean isText(String column);

  /** Some rows from across the source. */
  Sample sample();

  /** The files whose cells are text, in the order of the rows; otherwise empty. */
  default List<SourceFile> textFiles() {
    return List.of();
  }

  /**
   * The columns of {@link #table} in plain DuckDB SQL over the user's own files; empty where that
   * would not give the same rows.
   */
  default Optional<Table> standalone() {
    return Optional.empty();
  }

  /**
   * A new reading in Java of at least these columns of {@link #table}, if the source has their
   * cells as text.
   */
  default Optional<CellFeed> feed(List<String> wanted) {
    return Optional.empty();
  }

  /** Starts what {@link #looksTidy} waits for, so that it runs beside a query. */
  default void beforeScan() {}

  /** What its own definition promises, if it is a table of a database. */
  default Constraints constraints() {
    return Constraints.NONE;
  }

  /** Roughly how many rows there are. */
  long estimatedRows();

  /** The local files behind it; none for a table of an engine. */
  List<Path> files();

  /** The account of the reading, which is complete once a scan has succeeded. */
  Reading reading();

  /** For JSON, every key by its path, in order of first appearance; otherwise empty. */
  List<FieldCount> fields();

  /** Where the row at this position of a scan (from 0) starts. */
  Origin locate(long ordinal);

  /** Throws {@link SourceChangedException} if a file that scans read has changed since opening. */
  default void requireUnchanged() {}

  /** False if a file has a flaw that a scan passes over, so that {@link #verify} is needed. */
  default boolean looksTidy() {
    return true;
  }

  /** Checks every byte, and says whether that has changed {@link #table}. */
  boolean verify();
}
