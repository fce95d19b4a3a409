package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path temporary;

  @Test
  void theCopiesOfAKilledRunGoAndThoseOfALiveOneStay() {
    // A process in a container has the same number each time.
    Path killed = temporary.resolve("assay-scratch-" + ProcessHandle.current().pid() + "-1");
    Fixtures.write(killed.resolve("lock"), "");
    Fixtures.write(killed.resolve("spill/1.csv"), "private");
    try (Scratch live = new Scratch(temporary);
        Scratch next = new Scratch(temporary)) {
      Path copy = Fixtures.write(live.file("csv"), "in use");
      assertThat(next.folder()).exists();
      assertThat(killed).doesNotExist();
      assertThat(copy).exists();
    }
    assertThat(temporary).isEmptyDirectory();
  }
}
