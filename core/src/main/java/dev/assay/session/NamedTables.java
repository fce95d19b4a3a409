package dev.assay.session;

import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.Relations;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The names that mean a table only within one session. */
public final class NamedTables {
  private final Map<String, SourceSpec> given = new LinkedHashMap<>();
  private final Map<String, Path> temporary = new LinkedHashMap<>();
  private ReadOptions ofFiles = ReadOptions.NONE;

  NamedTables() {}

  /** Lets queries call a source by a name, of one to three parts. */
  public void give(String name, SourceSpec source) {
    given.put(name, source);
  }

  public Map<String, SourceSpec> given() {
    return Collections.unmodifiableMap(given);
  }

  /** Lets later statements read a Parquet file of the scratch folder by a name. */
  public void addTemporary(String name, Path parquet) {
    temporary.put(name, parquet);
  }

  public boolean dropTemporary(String name) {
    return temporary.remove(name) != null;
  }

  public void dropTemporaries() {
    temporary.clear();
  }

  /** The Parquet file of a temporary table. */
  public Optional<Path> temporary(String name) {
    return Relations.match(name, temporary.keySet()).map(temporary::get);
  }

  /** Sets the options for the files that queries name in backticks. */
  public void readFilesWith(ReadOptions options) {
    ofFiles = options;
  }

  public ReadOptions optionsOfFiles() {
    return ofFiles;
  }
}
