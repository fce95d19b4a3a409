package dev.assay.studio.work;

import dev.assay.error.AssayException;
import dev.assay.interactive.ProjectFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saves edits to files, never over a change that the page has not seen, and takes them back. */
public final class FileEdits {
  private record Change(TextFile before, TextFile after) {
    Change reversed() {
      return new Change(after, before);
    }
  }

  /** What one click did, to one file or several. {@code deed} is such as "delete step 2". */
  private record Edit(List<Change> changes, String deed) {}

  private final ProjectFiles files;
  private final Map<Path, Deque<Edit>> done = new HashMap<>();
  private final Map<Path, Deque<Edit>> undone = new HashMap<>();

  FileEdits(ProjectFiles files) {
    this.files = files;
  }

  public TextFile read(Path file, String start) {
    boolean exists = Files.exists(files.allow(file));
    return new TextFile(file, exists, exists ? files.text(file) : start, start);
  }

  /** Gives each file its text, as one edit. */
  public synchronized void save(Map<TextFile, String> texts, String deed) {
    change(
        List.copyOf(texts.keySet()),
        () ->
            texts.forEach(
                (file, text) -> {
                  if (!file.exists() || !text.equals(file.text())) {
                    files.save(file.path(), text);
                  }
                }),
        deed);
  }

  /** Has something else change the files, as an edit that can be undone. */
  public synchronized void change(List<TextFile> seen, Runnable write, String deed) {
    seen.forEach(this::requireUnchanged);
    write.run();
    List<Change> changes =
        seen.stream()
            .map(before -> new Change(before, again(before)))
            .filter(change -> !change.after().equals(change.before()))
            .toList();
    for (Change change : changes) {
      stack(done, change.after()).push(new Edit(changes, deed));
      stack(undone, change.after()).clear();
    }
  }

  /** What {@link #undo} would take back. */
  public synchronized Optional<String> undoable(TextFile now) {
    return latest(done, now).map(Edit::deed);
  }

  public synchronized Optional<String> redoable(TextFile now) {
    return latest(undone, now).map(Edit::deed);
  }

  /** The file as Undo would leave it, and as Redo would. */
  public synchronized Optional<TextFile> undone(TextFile now) {
    return before(done, now);
  }

  public synchronized Optional<TextFile> redone(TextFile now) {
    return before(undone, now);
  }

  private static Optional<TextFile> before(Map<Path, Deque<Edit>> stacks, TextFile now) {
    return latest(stacks, now).stream()
        .flatMap(edit -> edit.changes().stream())
        .map(Change::before)
        .filter(file -> keyOf(file).equals(keyOf(now)))
        .findFirst();
  }

  /** Takes back the last edit, and says what that was. A file that it made is removed. */
  public synchronized String undo(TextFile now) {
    return reverse(now, done, undone, "There is nothing to undo.");
  }

  public synchronized String redo(TextFile now) {
    return reverse(now, undone, done, "There is nothing to redo.");
  }

  /** The edit that left a file as it is, if that is the last of these. */
  private static Optional<Edit> latest(Map<Path, Deque<Edit>> stacks, TextFile now) {
    return Optional.ofNullable(stack(stacks, now).peek())
        .filter(
            edit ->
                edit.changes().stream()
                    .map(Change::after)
                    .anyMatch(
                        after ->
                            keyOf(after).equals(keyOf(now))
                                && after.version().equals(now.version())));
  }

  private String reverse(
      TextFile now, Map<Path, Deque<Edit>> from, Map<Path, Deque<Edit>> to, String otherwise) {
    Edit edit = latest(from, now).orElseThrow(() -> new AssayException(otherwise));
    requireUnchanged(now);
    List<Change> reversed = new ArrayList<>();
    String left = "";
    for (Change change : edit.changes()) {
      if (latest(from, again(change.after())).equals(Optional.of(edit))) {
        restore(change.before());
        stack(from, change.after()).pop();
        reversed.add(change.reversed());
      } else {
        left = ", but not in " + change.after().name() + ", which has been changed since";
      }
    }
    reversed.forEach(change -> stack(to, change.after()).push(new Edit(reversed, edit.deed())));
    return edit.deed() + left;
  }

  private void restore(TextFile file) {
    if (file.exists()) {
      files.save(file.path(), file.text());
    } else {
      files.delete(file.path());
    }
  }

  private TextFile again(TextFile file) {
    return read(file.path(), file.start());
  }

  private void requireUnchanged(TextFile seen) {
    if (!again(seen).equals(seen)) {
      throw seen.changedElsewhere();
    }
  }

  private static Deque<Edit> stack(Map<Path, Deque<Edit>> stacks, TextFile file) {
    return stacks.computeIfAbsent(keyOf(file), path -> new ArrayDeque<>());
  }

  private static Path keyOf(TextFile file) {
    return file.path().toAbsolutePath().normalize();
  }
}
