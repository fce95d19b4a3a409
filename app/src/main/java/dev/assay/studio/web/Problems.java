package dev.assay.studio.web;

import dev.assay.destination.RunStopped;
import dev.assay.error.AssayException;
import dev.assay.error.ErrorWording;
import dev.assay.error.Place;
import dev.assay.interactive.ProjectFiles;
import dev.assay.report.Json;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Words failures for someone who sees pages and forms, and not paths, flags or lines of YAML. */
public final class Problems {
  private final ProjectFiles files;

  public Problems(ProjectFiles files) {
    this.files = files;
  }

  /**
   * {@code notices} are what the work had to say until then, such as the tables that it changed.
   */
  public void send(Context request, AssayException failure, List<String> notices) {
    request.status(HttpStatus.UNPROCESSABLE_CONTENT);
    if (request.header("HX-Request") == null) {
      Pages.send(
          request,
          "problem",
          Map.of(
              "message",
              words(failure),
              "links",
              Links.of(request),
              "wantsParameter",
              Remedies.wantsParameter(failure)));
    } else {
      Json details = failure instanceof Refusal refusal ? refusal.details() : Json.object();
      Pages.send(request, details.put("message", words(failure)).put("notices", notices));
    }
  }

  public String words(AssayException failure) {
    return plain(wording().before(failure) + Remedies.problem(failure));
  }

  public ErrorWording wording() {
    return new ErrorWording(this::where, Remedies::words);
  }

  public String plain(String sentence) {
    String folder = files.directory().toAbsolutePath().normalize().toString();
    return Passwords.hide(
        folder.length() < 2
            ? sentence
            : sentence
                .replace(folder + File.separator, "")
                .replaceAll(Pattern.quote(folder) + "(?=[.:]?(\\s|$))", "this folder"));
  }

  /** A run that was stopped names its step itself. */
  private String where(Place place, AssayException failure) {
    if (place.file().matches("(?i).*\\.ya?ml")) {
      try {
        Path file = Path.of(place.file());
        if (Files.notExists(files.allow(file))) {
          // It is the start of a file that no edit has saved yet.
          return "";
        }
        String part =
            failure instanceof RunStopped ? "" : partAt(YamlEdit.of(files.text(file), file), place);
        return (part.isEmpty() ? "" : part + " of ") + file.getFileName();
      } catch (AssayException unreadable) {
        // Its line is all that can be said.
      }
    }
    return place.file() + ", line " + place.line();
  }

  /** The part of a recipe or checks file that holds a place, such as "Step 2"; or else nothing. */
  public static String partAt(YamlEdit file, Place place) {
    Optional<YamlNode.Entry> section =
        file.root().isMap()
            ? last(file.root().entries(), YamlNode.Entry::keyNode, place)
            : Optional.empty();
    if (section.isEmpty() || section.get().key().equals("assay")) {
      return "";
    }
    YamlNode value = section.get().value();
    List<YamlNode> items = value.isList() ? value.items() : List.of();
    int number = last(items, item -> item, place).map(items::indexOf).orElse(0) + 1;
    return switch (section.get().key()) {
      case "steps" -> "Step " + number;
      case "rules" -> "Rule " + number;
      case "decisions" -> "Decision " + number;
      case "columns" ->
          last(value.entries(), YamlNode.Entry::keyNode, place)
              .map(column -> "Column " + column.key())
              .orElse("The columns");
      default -> "The " + section.get().key();
    };
  }

  /** The last of some things in a file that starts at or before a place. */
  public static <T> Optional<T> last(List<T> things, Function<T, YamlNode> node, Place place) {
    Place limit =
        new Place(
            place.file(), place.line(), place.column() == 0 ? Integer.MAX_VALUE : place.column());
    Comparator<Place> order = Comparator.comparingInt(Place::line).thenComparingInt(Place::column);
    return things.stream()
        .filter(thing -> order.compare(node.apply(thing).place(), limit) <= 0)
        .reduce((earlier, later) -> later);
  }
}
