package dev.assay.source.columnar;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.source.ColumnarFormat;
import dev.assay.source.Scratch;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Arrow's files and streams. Feather, since its second version, is an Arrow file. */
public final class ArrowFormat implements ColumnarFormat {
  static final String FILE_SIGNATURE = "ARROW1\0\0";

  @Override
  public boolean recognises(InputFile file) {
    return file.startsWith(FILE_SIGNATURE)
        || file.startsWith("FEA1\0")
        || (file.startsWith("FEA1") && !file.isText())
        || (file.startsWith("\u00ff\u00ff\u00ff\u00ff") && file.hasAt(7, "\0"));
  }

  @Override
  public String name() {
    return "Arrow";
  }

  @Override
  public List<InputFile> asParquet(
      List<InputFile> files, Scratch scratch, DuckDbEngine engine, List<String> notices)
      throws IOException {
    List<InputFile> copies = new ArrayList<>();
    for (InputFile file : files) {
      if (file.startsWith("FEA1")) {
        throw new AssayException(
            file.name()
                + " is in the first version of Feather, from before 2020. Save it again with a current arrow package, or as Parquet.");
      }
      copies.add(
          file.copiedTo(new ArrowFile(file).toParquet(scratch, engine, notices), file.name()));
    }
    return copies;
  }
}
