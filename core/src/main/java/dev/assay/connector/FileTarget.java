package dev.assay.connector;

import java.nio.file.Path;
import java.util.Optional;

/** A place that keeps bytes, such as a file or an object in a bucket. It knows no formats. */
public non-sealed interface FileTarget extends Target {
  /** The name whose ending gives the format. */
  String fileName();

  /** What is there, as a local file that stays as it is; empty if nothing is. */
  Optional<Path> current();

  /**
   * The local file in which the new content is made. It is empty at first, and gone once it has
   * been committed.
   */
  Path draft();

  /**
   * Has the coming commit undone, where the place allows that, if the process is killed while
   * another target's draft is still uncommitted. Whoever next opens this target undoes it.
   */
  default void dependOn(Path otherDraft) {}

  /** Has the content complete the {@link #draft}, whose commit then replaces what is there. */
  PendingCommit write(AtomicFile.Content content);
}
