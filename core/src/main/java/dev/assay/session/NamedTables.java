package dev.assay.session;

import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The names that mean a table only within one session. */
public final class NamedTables {
  private final Map<String, SourceSpec> given = new LinkedHashMap<>();
  private ReadOptions ofFiles = ReadOptions.NONE;

  NamedTables() {}

  /** Lets queries call a source by a name, of one to three parts. */
  public void give(String name, SourceSpec source) {
    given.put(name, source);
  }

  public Map<String, SourceSpec> given() {
    return Collections.unmodifiableMap(given);
  }

  /** Sets the options for the files that queries name in backticks. */
  public void readFilesWith(ReadOptions options) {
    ofFiles = options;
  }

  public ReadOptions optionsOfFiles() {
    return ofFiles;
  }
}
