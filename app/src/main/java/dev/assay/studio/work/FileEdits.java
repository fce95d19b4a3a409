package dev.assay.studio.work;

import dev.assay.error.AssayException;
import dev.assay.interactive.ProjectFiles;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Saves edits to files, never over a change that the page has not seen, and takes them back. */
public final class FileEdits {
  /** {@code deed} says what was done, such as "delete step 2". */
  private record Change(String before, String after, String deed) {}

  private final ProjectFiles files;
  private final Map<Path, Deque<Change>> done = new HashMap<>();
  private final Map<Path, Deque<Change>> undone = new HashMap<>();

  FileEdits(ProjectFiles files) {
    this.files = files;
  }

  public TextFile read(Path file, String start) {
    boolean exists = Files.exists(files.allow(file));
    return new TextFile(file, exists, exists ? files.text(file) : start, start);
  }

  public void save(TextFile before, YamlEdit after, String deed) {
    save(before, after.text(), deed);
  }

  public void save(TextFile before, String after, String deed) {
    change(
        before,
        () -> {
          if (!before.exists() || !after.equals(before.text())) {
            files.save(before.path(), after);
          }
        },
        deed);
  }

  /** Has something else change the file, as an edit that can be undone. */
  public synchronized void change(TextFile before, Runnable write, String deed) {
    requireUnchanged(before);
    write.run();
    String after = files.text(before.path());
    if (!after.equals(before.text())) {
      stack(done, before).push(new Change(before.text(), after, deed));
      stack(undone, before).clear();
    }
  }

  /** What {@link #undo} would take back. */
  public synchronized Optional<String> undoable(TextFile now) {
    return Optional.ofNullable(stack(done, now).peek())
        .filter(change -> change.after().equals(now.text()))
        .map(Change::deed);
  }

  public synchronized Optional<String> redoable(TextFile now) {
    return Optional.ofNullable(stack(undone, now).peek())
        .filter(change -> change.before().equals(now.text()))
        .map(Change::deed);
  }

  /** Takes back the last edit, and says what that was. */
  public synchronized String undo(TextFile now) {
    String deed = undoable(now).orElseThrow(() -> new AssayException("There is nothing to undo."));
    requireUnchanged(now);
    files.save(now.path(), stack(done, now).element().before());
    stack(undone, now).push(stack(done, now).pop());
    return deed;
  }

  public synchronized String redo(TextFile now) {
    String deed = redoable(now).orElseThrow(() -> new AssayException("There is nothing to redo."));
    requireUnchanged(now);
    files.save(now.path(), stack(undone, now).element().after());
    stack(done, now).push(stack(undone, now).pop());
    return deed;
  }

  private void requireUnchanged(TextFile seen) {
    if (!read(seen.path(), seen.start()).equals(seen)) {
      throw seen.changedElsewhere();
    }
  }

  private static Deque<Change> stack(Map<Path, Deque<Change>> stacks, TextFile file) {
    return stacks.computeIfAbsent(
        file.path().toAbsolutePath().normalize(), path -> new ArrayDeque<>());
  }
}
