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

  /** Sales of several shops with some usual faults, so that most detectors have work. */
  private static void writeFeed(Path folder) throws IOException {
    List<String> towns = List.of("Lisbon", "Nairobi", "Montreal", "lisbon", "Nairobbi", "Zürich");
    StringBuilder csv = new StringBuilder("sale_id,shop,sold,place,currency,quantity,price\n");
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < 16_000; i++) {
      int draw = i * 7919 % 10_007;
      List<String> cells =
          List.of(
              "S" + (100_000 + i - (i % 500 == 1 ? 1 : 0)),
              "0" + (10 + i % 20),
              LocalDate.EPOCH.plusDays(i / 400)
                  + " "
                  + (10 + draw % 12)
                  + ":"
                  + (10 + draw % 47)
                  + ":"
                  + (10 + draw % 43),
              towns.get(draw % (i % 9 == 0 ? 6 : 3)) + " / Gate " + draw,
              draw % 3 == 0 ? "EUR" : "USD",
              i % 700 == 0 ? "2 kg" : i % 40 == 0 ? "" : String.valueOf(1 + draw % 5),
              i % 300 == 0 ? "0.00" : i % 900 == 1 ? "-9999.00" : 20 + draw % 90 + ".25");
      csv.append(String.join(",", cells)).append('\n');
      json.append(
          "{\"id\":"
              + i
              + ",\"shop\":\""
              + cells.get(1)
              + "\",\"sold\":\""
              + cells.get(2)
              + "\",\"price\":"
              + cells.get(6)
              + "}\n");
    }
    Files.writeString(folder.resolve("sales.csv"), csv);
    Files.writeString(folder.resolve("sales.jsonl"), json);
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
    writeFeed(folder);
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
            List.of("profile", "sales.csv"),
            List.of("profile", "sales.jsonl"),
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
