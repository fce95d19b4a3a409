package dev.assay.studio.form;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.interactive.Expressions;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.web.Problems;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.web.Remedies;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What was typed into an {@link ItemForm}: the item that it gives, and whose fault a failure is.
 */
public final class Submission {
  private static final String YAML = "yaml";

  private final Form form;
  private final Optional<FormSpec> spec;
  private final Map<String, Object> old;
  private final Map<Field, List<String>> cells = new LinkedHashMap<>();

  /** {@code columns} are the names that expressions may have without their backticks. */
  public Submission(
      Form form, List<FormSpec> specs, Map<String, Object> old, List<String> columns) {
    this.form = form;
    this.old = old;
    spec = ItemForm.named(specs, form.text("form"));
    spec.ifPresent(
        found -> found.fields().forEach(field -> cells.put(field, read(field, columns))));
  }

  private List<String> read(Field field, List<String> columns) {
    List<String> read = new ArrayList<>();
    for (String typed : form.all(field.inputName())) {
      Field.Input input = field.inputs().get(read.size() % field.inputs().size());
      // A webhook's token has no other place, and an address in an expression is only data.
      boolean mayConnect = input == Field.Input.TEXT && !field.name().endsWith("webhook");
      String cell =
          withPasswords(mayConnect ? Passwords.requireNone(field.inputName(), typed) : typed);
      boolean isSql = input == Field.Input.SQL;
      read.add(
          isSql ? Expressions.withNamesQuoted(cell.replace("\r\n", "\n").strip(), columns) : cell);
    }
    return read;
  }

  private String withPasswords(String typed) {
    return Passwords.restore(typed, YamlText.inline(old));
  }

  public Map<String, Object> item() {
    return spec.map(found -> found.itemOf(field -> cells.getOrDefault(field, List.of()), old))
        .or(() -> form.read(YAML, text -> parsed(withPasswords(text))))
        .orElseThrow(() -> Refusal.of(YAML, "Fill this in."));
  }

  /**
   * Only the item is saved, so a comment would be lost. A # is one if what follows it makes no
   * difference.
   */
  private static Map<String, Object> parsed(String yaml) {
    Map<String, Object> item = ItemForm.parse(yaml);
    for (int at = yaml.indexOf('#'); at >= 0; at = yaml.indexOf('#', at + 1)) {
      if (ItemForm.parse(yaml.substring(0, at + 1) + "x" + yaml.substring(at + 1)).equals(item)) {
        throw new AssayException(
            "This box cannot save a comment. Write it in the text of the file, whose comments stay.");
      }
    }
    return item;
  }

  /** Runs work on the file that has the item, and words a failure in it as one of the form's. */
  public <T> T trying(YamlEdit edited, Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal e) {
      throw e;
    } catch (AssayException e) {
      throw blame(edited, e);
    }
  }

  public AssayException blame(YamlEdit edited, AssayException failure) {
    Optional<Place> place =
        failure.place().filter(found -> found.file().equals(edited.root().place().file()));
    if (place.isEmpty()) {
      return failure;
    }
    String part = Problems.partAt(edited, place.get());
    return Problems.last(scalars(edited.root()), node -> node, place.get())
        .flatMap(
            node ->
                inputOf(node.plain().toString(), edited, place.get(), Remedies.problem(failure)))
        .orElseGet(
            () ->
                new AssayException(
                    (part.isEmpty() ? "" : part + ": ") + Remedies.problem(failure), failure));
  }

  private Optional<AssayException> inputOf(
      String text, YamlEdit edited, Place place, String problem) {
    return cells.entrySet().stream()
        .filter(entry -> !text.isEmpty() && entry.getValue().contains(text))
        .findFirst()
        .map(
            entry -> {
              String name = entry.getKey().inputName();
              boolean asTyped = form.all(name).contains(text);
              return Refusal.at(
                  name,
                  entry.getValue().indexOf(text),
                  within(text, edited, place).filter(found -> asTyped),
                  problem);
            });
  }

  /** A place in the file, as one in the text of an input. */
  private static Optional<Place> within(String text, YamlEdit edited, Place place) {
    String written = edited.text().lines().skip(place.line() - 1L).findFirst().orElse("");
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      int start = written.lastIndexOf(lines.get(i), place.column() - 1);
      if (start >= 0
          && !lines.get(i).isBlank()
          && place.column() - start <= lines.get(i).length() + 1) {
        return Optional.of(new Place("", i + 1, place.column() - start));
      }
    }
    return Optional.empty();
  }

  /** Keys and values, in the order of the text. */
  private static List<YamlNode> scalars(YamlNode node) {
    if (node.isScalar()) {
      return List.of(node);
    }
    Stream<YamlNode> parts =
        node.isList()
            ? node.items().stream()
            : node.entries().stream().flatMap(entry -> Stream.of(entry.keyNode(), entry.value()));
    return parts.flatMap(part -> scalars(part).stream()).toList();
  }
}
