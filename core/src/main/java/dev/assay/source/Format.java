package dev.assay.source;

import dev.assay.source.file.InputFile;
import java.io.IOException;

/** A way of storing a table in a file. Each is listed in {@link Formats}. */
public interface Format {
  /** Whether a file's bytes are of this format. Endings are often wrong, so they do not decide. */
  boolean recognises(InputFile file) throws IOException;
}
