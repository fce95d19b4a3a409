package dev.assay.source;

import dev.assay.error.AssayException;
import java.nio.file.Path;

/** A file changed while a job was reading it, so that its results may mix two states. */
public final class SourceChangedException extends AssayException {
  private static final long serialVersionUID = 1;

  SourceChangedException(Path file) {
    super(
        file
            + " changed while it was being read. Wait until it has been written, or read a copy of it.");
  }
}
