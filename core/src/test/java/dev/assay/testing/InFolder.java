package dev.assay.testing;

import dev.assay.profile.Profile;
import dev.assay.source.ReadingDoubt;
import dev.assay.suite.EngineSuite;
import dev.assay.suite.TestedEngine;
import java.util.List;

/** A test with Assay open on a folder of its own, on the embedded engine. */
public abstract class InFolder extends EngineSuite {
  protected InFolder() {
    super(TestedEngine.DUCKDB);
  }

  /** The rows of a file or table, as their cells' text. */
  protected List<String> rowsOf(String location) {
    return lines("SELECT * FROM `" + location + "`");
  }

  protected List<String> doubtsOf(String csv) {
    return profileOf("t.csv", csv).reading().doubts().stream().map(ReadingDoubt::sentence).toList();
  }

  protected Profile profileOf(String name, String text) {
    write(name, text);
    return assay.profile(name);
  }
}
