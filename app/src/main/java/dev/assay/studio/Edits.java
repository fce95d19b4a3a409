package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.connector.AtomicFile;
import dev.assay.error.AssayException;
import dev.assay.source.Locations;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Saves edits to YAML files, never over a change that the page has not seen, and can take them
 * back.
 */
final class Edits {
  private record Change(YamlEdit before, YamlEdit after) {}

  private final Map<Path, Deque<Change>> done = new HashMap<>();
  private final Map<Path, Deque<Change>> undone = new HashMap<>();

  static String version(YamlEdit file) {
    return UUID.nameUUIDFromBytes(file.text().getBytes(UTF_8)).toString();
  }

  /** Fails unless the page that asks was made from this text. */
  static YamlEdit requireSeen(YamlEdit now, Form form) {
    if (!version(now).equals(form.text("version"))) {
      throw changedElsewhere(now);
    }
    return now;
  }

  synchronized void save(YamlEdit before, YamlEdit after) {
    write(before, after);
    stack(done, before).push(new Change(before, after));
    stack(undone, before).clear();
  }

  synchronized boolean canUndo(YamlEdit now) {
    return Stream.ofNullable(stack(done, now).peek())
        .anyMatch(change -> change.after().text().equals(now.text()));
  }

  synchronized boolean canRedo(YamlEdit now) {
    return Stream.ofNullable(stack(undone, now).peek())
        .anyMatch(change -> change.before().text().equals(now.text()));
  }

  synchronized void undo(YamlEdit now) {
    if (canUndo(now)) {
      write(now, stack(done, now).element().before());
      stack(undone, now).push(stack(done, now).pop());
    }
  }

  synchronized void redo(YamlEdit now) {
    if (canRedo(now)) {
      write(now, stack(undone, now).element().after());
      stack(done, now).push(stack(undone, now).pop());
    }
  }

  private static void write(YamlEdit before, YamlEdit after) {
    Path file = before.root().file();
    if (Files.exists(file) && !YamlFile.text(file).equals(before.text())) {
      throw changedElsewhere(before);
    }
    byte[] bytes = Files.exists(file) ? after.bytes() : after.text().getBytes(UTF_8);
    AtomicFile.write(file, draft -> Files.write(draft, bytes));
  }

  private static Deque<Change> stack(Map<Path, Deque<Change>> stacks, YamlEdit file) {
    return stacks.computeIfAbsent(Locations.real(file.root().file()), path -> new ArrayDeque<>());
  }

  private static AssayException changedElsewhere(YamlEdit file) {
    return new AssayException(
        file.root().file().getFileName()
            + " was changed in another tab or an editor, so this edit was not saved. Reload the page, and make it again.");
  }
}
