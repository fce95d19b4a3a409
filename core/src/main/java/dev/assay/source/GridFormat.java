package dev.assay.source;

import dev.assay.source.file.InputFile;
import java.io.IOException;

/** A format of rows and cells, in which the table has still to be found, and its types inferred. */
public interface GridFormat extends Format {
  /** Opens the file as a {@code Grid}, and hands that to {@code GridReader}. */
  TextPart read(InputFile file, ReadOptions options, Scratch scratch) throws IOException;
}
