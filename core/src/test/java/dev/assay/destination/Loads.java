package dev.assay.destination;

import dev.assay.recipe.RunResult;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;

/** A test that loads small inputs into destinations. */
abstract class Loads extends InFolder {
  RunResult load(String csv, String destination) {
    return load(csv, "", destination, "");
  }

  /** {@code more} is further entries of the recipe. */
  RunResult load(String rows, String steps, String destination, String more) {
    String source = rows.startsWith("{") ? "in.jsonl" : "in.csv";
    write(source, rows);
    return assay.run(
        write(
            "r.yaml",
            "{assay: 1, source: %s, steps: [%s], destination: {%s}, %s}"
                .formatted(source, steps, destination, more)));
  }

  String textOf(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
