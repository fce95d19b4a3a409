package dev.assay.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.connector.AtomicFile;
import dev.assay.source.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;

/**
 * Prepares an installation for fast starts: unpacks the native libraries, which would otherwise be
 * unpacked on every run, and does each main job once, so that the JVM can save the classes it
 * loads.
 */
public final class FirstRun {
  private FirstRun() {}

  /** Takes the installation's folder, and the folder for what is prepared. */
  public static void main(String[] arguments) throws IOException {
    Path home = Path.of(arguments[0]);
    Path cache = Path.of(arguments[1]);
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    boolean arm = List.of("aarch64", "arm64").contains(System.getProperty("os.arch"));
    String platform =
        system.startsWith("windows") ? "windows" : system.startsWith("mac") ? "macos" : "linux";
    unpack(
        home.resolve("native/duckdb_jdbc.jar"),
        "libduckdb_java.so_" + platform + (arm ? "_arm64" : "_amd64"),
        cache.resolve(System.mapLibraryName("duckdb_java")));
    String sqlite = System.mapLibraryName("sqlitejdbc");
    unpack(
        home.resolve("lib/sqlite-jdbc.jar"),
        "org/sqlite/native/"
            + Map.of("windows", "Windows", "macos", "Mac", "linux", "Linux").get(platform)
            + (arm ? "/aarch64/" : "/x86_64/")
            + sqlite,
        cache.resolve(sqlite));
    try (Scratch scratch = new Scratch()) {
      rehearse(home.resolve("examples").toAbsolutePath(), scratch.folder());
    }
  }

  private static void unpack(Path jar, String entry, Path target) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile());
        InputStream library = zip.getInputStream(requireNonNull(zip.getEntry(entry), entry))) {
      AtomicFile.write(
          target, draft -> Files.copy(library, draft, StandardCopyOption.REPLACE_EXISTING));
    }
  }

  private static void rehearse(Path examples, Path folder) throws IOException {
    String payments = examples.resolve("payments.csv").toString();
    Files.writeString(
        folder.resolve("readings.csv"),
        IntStream.range(0, 30_000)
            .mapToObj(
                i ->
                    i
                        + ",note "
                        + i
                        + ","
                        + LocalDate.EPOCH
                            .atStartOfDay()
                            .plusMinutes(i)
                            .plusSeconds(1)
                            .toString()
                            .replace('T', ' ')
                        + ","
                        + i * 7919 % 20_011
                        + ".50,"
                        + i % 7)
            .collect(joining("\n", "id,note,at,level,site\n", "\n")));
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            System.err,
            folder,
            Map.of(),
            100,
            true,
            false);
    for (List<String> command :
        List.of(
            List.of("profile", payments),
            List.of("profile", "readings.csv", "--format", "json"),
            List.of("check", examples.resolve("payments.checks.yaml").toString()),
            List.of("run", examples.resolve("payments.recipe.yaml").toString(), "--preview"),
            List.of(
                "sql",
                "--table",
                "t=" + payments,
                "SELECT plan, COUNT(*) FROM t GROUP BY 1 ORDER BY 2",
                "--format",
                "csv"),
            List.of("init"),
            List.of("profile", payments),
            List.of("gaps", "readings.csv"))) {
      Main.run(terminal, command.toArray(String[]::new));
    }
  }
}
