package dev.assay.connector;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Keeps two files in step though no system swaps both at once. The first keeps its old content
 * beside it, with the name of the second's draft. If that draft is still there after a kill, the
 * second was never swapped, and the first is put back.
 */
final class Undo {
  private final Path file;
  private final Path previous;
  private final Path note;

  Undo(Path file) {
    this.file = file;
    try {
      Path real = AtomicFile.resolve(file);
      previous = AtomicFile.beside(real, "previous");
      note = AtomicFile.beside(real, "undo");
    } catch (IOException e) {
      throw AtomicFile.failure(file.toString(), e);
    }
  }

  void prepare(Path otherDraft) {
    try {
      if (Files.exists(file)) {
        Files.copy(file, previous, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.writeString(note, otherDraft.toAbsolutePath().toString());
    } catch (IOException e) {
      throw AtomicFile.failure(file.toString(), e);
    }
  }

  /** Puts the file back if it has to be, and removes what {@link #prepare} left. */
  void settle() {
    try {
      if (Files.exists(note) && Files.isRegularFile(Path.of(Files.readString(note)))) {
        restore();
      }
      Files.deleteIfExists(note);
      Files.deleteIfExists(previous);
    } catch (IOException e) {
      throw AtomicFile.failure(file.toString(), e);
    }
  }

  private void restore() throws IOException {
    if (Files.exists(previous)) {
      AtomicFile.write(
          file,
          draft -> {
            try (OutputStream out = Files.newOutputStream(draft)) {
              Files.copy(previous, out);
            }
          });
    } else {
      Files.deleteIfExists(AtomicFile.resolve(file));
    }
  }
}
