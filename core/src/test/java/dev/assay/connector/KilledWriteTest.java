package dev.assay.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy of a folder, taken in the middle of a write, is what a kill would have left. */
class KilledWriteTest {
  @TempDir Path running;
  @TempDir Path killed;

  private static LocalFile open(Path file) {
    return new LocalFile(file, "file", notice -> {});
  }

  @ParameterizedTest
  @CsvSource({"old,false,old", "old,true,new", ",false,", ",true,new"})
  void theRejectsFollowTheirDestination(String before, boolean swapped, String after)
      throws IOException {
    if (before != null) {
      Files.writeString(running.resolve("rejects.csv"), before);
    }
    try (LocalFile rejects = open(running.resolve("rejects.csv"));
        LocalFile rows = open(running.resolve("out.csv"))) {
      PendingCommit first = rejects.write(draft -> Files.writeString(draft, "new"));
      PendingCommit second = rows.write(draft -> Files.writeString(draft, "rows"));
      rejects.dependOn(rows.draft());
      first.commit();
      if (swapped) {
        second.commit();
      }
      try (Stream<Path> files = Files.list(running)) {
        for (Path file : files.toList()) {
          Files.copy(file, killed.resolve(file.getFileName()));
        }
      }
      Path left = killed.resolve("rejects.csv");
      open(left).close();
      assertThat(Files.exists(left) ? Files.readString(left) : null).isEqualTo(after);
    }
  }

  @Test
  void whatAnotherProgramWritesMeanwhileIsNotLost() throws IOException {
    Path file = Files.writeString(running.resolve("out.csv"), "a\n1\n");
    try (LocalFile target = open(file)) {
      String old = Files.readString(target.current().orElseThrow());
      PendingCommit write = target.write(draft -> Files.writeString(draft, old + "2\n"));
      Files.writeString(file, "a\n1\n3\n");
      assertThatThrownBy(write::commit).hasMessageContaining("was changed");
    }
    assertThat(file).hasContent("a\n1\n3\n");
  }

  @Test
  void anOverwriteOfAFileWithHardLinksIsFinished() throws IOException {
    Path file = Files.writeString(killed.resolve("out.csv"), "ned rows, and more");
    Path other = Files.createLink(killed.resolve("other.csv"), file);
    Files.writeString(AtomicFile.beside(file, "next"), "new rows");
    open(file).close();
    assertThat(other).hasContent("new rows");
    assertThat(killed.toFile().list()).hasSize(2);
  }
}
