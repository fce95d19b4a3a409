package dev.assay.studio.page;

import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TextFile;
import java.util.Optional;

/**
 * The file that a page edits, and what Undo and Redo would do to it.
 *
 * @param role {@code recipe} or {@code checks}
 */
public record FileBar(
    TextFile file, String role, Optional<String> undoable, Optional<String> redoable) {
  static FileBar of(Backend backend, TextFile file, String role) {
    return new FileBar(file, role, backend.edits().undoable(file), backend.edits().redoable(file));
  }
}
