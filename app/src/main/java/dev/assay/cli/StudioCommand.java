package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.Assay;
import dev.assay.model.Models;
import dev.assay.source.SourceSpec;
import dev.assay.studio.Studio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Open the web app.",
    description =
        "%nIt listens on this machine only, and reads and writes only under the working folder, the folder of SOURCE and those of --allow. It also runs the workspace's schedules.%n")
final class StudioCommand extends AssayCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SOURCE",
      description = "A source, recipe or checks file to open.")
  @Nullable String source;

  @Option(names = "--port", paramLabel = "PORT", description = "The port; by default, a free one.")
  int port;

  @Option(
      names = "--allow",
      paramLabel = "PLACE",
      description = "One more folder or address that may be used.")
  List<String> allowed = new ArrayList<>();

  @Option(names = "--no-browser", description = "Only print the address.")
  boolean noBrowser;

  @Override
  boolean isService() {
    return true;
  }

  @Override
  int run(Assay assay) {
    List<Path> folders = new ArrayList<>(List.of(terminal().directory()));
    allowed.stream()
        .filter(place -> !isAddress(place))
        .forEach(folder -> folders.add(path(folder)));
    List<String> addresses =
        Stream.concat(allowed.stream(), Stream.ofNullable(source))
            .filter(StudioCommand::isAddress)
            .toList();
    Optional<SourceSpec> opened = Optional.ofNullable(source).map(assay::source);
    opened
        .flatMap(assay.interactive().files()::pathOf)
        .ifPresent(
            named ->
                folders.add(Files.isDirectory(named) ? named : requireNonNull(named.getParent())));
    try (Studio studio =
        Studio.start(
            () -> settings().confinedTo(folders).allowing(addresses),
            Models.of(terminal().environment()),
            port)) {
      String address = studio.address(opened.map(SourceSpec::location));
      terminal().print(address + "\n");
      notice("The studio is running. Ctrl-C stops it.");
      Runtime.getRuntime().addShutdownHook(new Thread(studio::close));
      if (!noBrowser) {
        browse(address);
      }
      try (Assay confined = Assay.open(settings().confinedTo(folders).allowing(addresses))) {
        confined.scheduler().serve(this::notice);
      }
    }
    return Main.DONE;
  }

  private static boolean isAddress(String place) {
    return SourceSpec.of(place).isAddress();
  }

  private void browse(String address) {
    String system = System.getProperty("os.name");
    List<String> opener =
        system.startsWith("Windows")
            ? List.of("rundll32", "url.dll,FileProtocolHandler", address)
            : List.of(system.startsWith("Mac") ? "open" : "xdg-open", address);
    try {
      new ProcessBuilder(opener)
          .redirectErrorStream(true)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      notice("Open that address in a browser.");
    }
  }
}
