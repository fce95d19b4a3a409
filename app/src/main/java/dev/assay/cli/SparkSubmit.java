package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the same command again inside spark-submit, which knows the cluster. */
final class SparkSubmit {
  static final String INSIDE = "ASSAY_IN_SPARK";

  /**
   * Twenty times the usual calls before a method is optimised. The code for each row still is, and
   * the planner's is not, which would cost more than it saves.
   */
  private static final String OPTIMISE_LATER =
      "-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 -XX:Tier4CompileThreshold=300000";

  private SparkSubmit() {}

  static boolean isNeeded(AssayCommand command, Terminal terminal) {
    return command.engine.name.equals("spark") && !terminal.environment().containsKey(INSIDE);
  }

  static int run(AssayCommand command, Terminal terminal, String[] arguments) {
    Path spark = Path.of(terminal.environment().getOrDefault("SPARK_HOME", ""));
    Path submit =
        spark.resolve(
            System.getProperty("os.name").startsWith("Windows")
                ? "bin/spark-submit.cmd"
                : "bin/spark-submit");
    if (!Files.isRegularFile(submit)) {
      throw new AssayException(
          "--engine spark needs Spark 4.1. Set SPARK_HOME to the folder that holds its bin/spark-submit.");
    }
    Path home = Path.of(System.getProperty("assay.home", ""));
    try {
      List<String> line =
          new ArrayList<>(
              List.of(
                  submit.toString(),
                  "--class",
                  Main.class.getName(),
                  "--deploy-mode",
                  "client",
                  "--driver-class-path",
                  classPath(home, spark, command instanceof StudioCommand)));
      if (command.engine.master != null) {
        line.addAll(List.of("--master", command.engine.master));
      }
      if (command.memory != null) {
        line.addAll(
            List.of("--driver-memory", Sizes.parse("--memory", command.memory) / (2 << 20) + "m"));
      }
      line.addAll(List.of("--conf", "spark.ui.showConsoleProgress=false"));
      command.engine.conf.forEach(setting -> line.addAll(List.of("--conf", setting)));
      line.add(home.resolve("lib/assay-app.jar").toString());
      line.addAll(List.of(arguments));
      ProcessBuilder builder = new ProcessBuilder(line).inheritIO();
      builder.environment().put(INSIDE, "true");
      builder
          .environment()
          .merge(
              "SPARK_SUBMIT_OPTS",
              OPTIMISE_LATER
                  + " -Dfile.encoding=UTF-8 -Xss8m -Dlog4j2.configurationFile="
                  + home.resolve("spark/log4j2.properties").toUri()
                  + " -Dassay.columns="
                  + Integer.getInteger("assay.columns", 0),
              (theirs, ours) -> ours + " " + theirs);
      Process process = builder.start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      return process.waitFor();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Main.FAILED;
    }
  }

  /** Assay's jars, less the libraries of which Spark has its own version. */
  private static String classPath(Path home, Path spark, boolean serves) throws IOException {
    Set<String> theirs =
        jars(spark.resolve("jars")).stream()
            .map(
                jar ->
                    String.valueOf(jar.getFileName())
                        .replaceFirst("-\\d[^-]*(-.*)?\\.jar$", ".jar"))
            // The studio's server needs a later one than Spark's.
            .filter(jar -> !(serves && jar.equals("jakarta.servlet-api.jar")))
            .collect(Collectors.toSet());
    List<Path> own = new ArrayList<>(jars(home.resolve("spark")));
    if (own.isEmpty()) {
      throw new AssayException(
          "This copy of Assay was built without its Spark engine. Build it with mvn verify.");
    }
    own.addAll(jars(home.resolve("native")));
    own.addAll(jars(home.resolve("lib")));
    return own.stream()
        .filter(
            jar ->
                !theirs.contains(String.valueOf(jar.getFileName()))
                    // A cluster has its own client for S3, which this one would displace.
                    && !String.valueOf(jar.getFileName()).startsWith("aws-")
                    && !jar.endsWith("slf4j-nop.jar"))
        .map(Path::toString)
        .collect(joining(java.io.File.pathSeparator));
  }

  private static List<Path> jars(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
