package dev.assay.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reading and writing the listings in a database, beside psql. It makes and drops two tables there.
 */
record OnPostgres(Data data, Stopwatch watch) {
  private static final String ADDRESS = System.getenv("BENCHMARK_POSTGRES");

  void besidePsql() {
    if (ADDRESS == null) {
      throw new IllegalStateException(
          "Set BENCHMARK_POSTGRES to the address of a scratch database.");
    }
    try {
      psql("DROP TABLE IF EXISTS benchmark_listings, benchmark_copy");
      Stopwatch.heading("PostgreSQL", "Assay, s", "With psql, s", "Ratio");
      writing();
      reading();
    } finally {
      psql("DROP TABLE IF EXISTS benchmark_listings, benchmark_copy");
    }
  }

  private void writing() {
    String recipe = recipe("listings.csv");
    double assay =
        Stopwatch.seconds(
            () -> {
              psql("DROP TABLE IF EXISTS benchmark_listings");
              watch.run(watch.command("run", recipe));
            });
    psql("CREATE TABLE benchmark_copy (LIKE benchmark_listings)");
    double copy =
        Stopwatch.seconds(
            () ->
                psql(
                    "TRUNCATE benchmark_copy",
                    "\\copy benchmark_copy FROM listings.csv CSV HEADER"));
    Stopwatch.row("write the listings", assay, copy, assay / copy);
  }

  private void reading() {
    psql("VACUUM ANALYZE benchmark_listings", "CHECKPOINT");
    double assay = watch.assay("profile", ADDRESS + "#benchmark_listings");
    double byHand =
        Stopwatch.seconds(
            () -> {
              psql("\\copy benchmark_listings TO exported.csv CSV HEADER");
              watch.run(watch.command("profile", "exported.csv"));
            });
    Stopwatch.row("profile the listings", assay, byHand, assay / byHand);
  }

  /** The peak memory of writing and of profiling ten times the rows. */
  void tenfold() {
    try {
      Stopwatch.heading("PostgreSQL, ten times the rows, --memory 1GB", "Peak MB");
      Stopwatch.row(
          "write", watch.peakMegabytes("run", recipe("listings-tenfold.csv"), "--memory", "1GB"));
      Stopwatch.row(
          "profile",
          watch.peakMegabytes("profile", ADDRESS + "#benchmark_listings", "--memory", "1GB"));
    } finally {
      psql("DROP TABLE IF EXISTS benchmark_listings");
    }
  }

  private String recipe(String source) {
    data.file(source);
    return data.write(
            "postgres.recipe.yaml",
            "{assay: 1, source: "
                + source
                + ", steps: [], destination: {table: '${env.BENCHMARK_POSTGRES}#benchmark_listings'}}")
        .toString();
  }

  private void psql(String... commands) {
    List<String> line =
        new ArrayList<>(List.of("psql", "--quiet", "--set=ON_ERROR_STOP=1", ADDRESS));
    Stream.of(commands).forEach(command -> line.add("--command=" + command));
    watch.run(line);
  }
}
