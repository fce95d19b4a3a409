package dev.assay.studio.form;

import static java.util.stream.Collectors.joining;

import dev.assay.studio.web.Passwords;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An item in its form. One that no form can show whole is shown as YAML. */
public record ItemForm(Optional<FormSpec> spec, Map<String, Object> item) {
  /** In the first of these forms that shows all of it. */
  public static ItemForm of(List<FormSpec> specs, Map<String, Object> item) {
    Map<String, Object> read = parse(YamlText.block(item));
    return new ItemForm(specs.stream().filter(spec -> spec.shows(read)).findFirst(), read);
  }

  /** A new item, perhaps with some fields filled in. */
  public static ItemForm blank(List<FormSpec> specs, String id, Map<String, Object> start) {
    return new ItemForm(named(specs, id), start);
  }

  static Optional<FormSpec> named(List<FormSpec> specs, String id) {
    return specs.stream().filter(spec -> spec.id().equals(id)).findFirst();
  }

  static Map<String, Object> parse(String yaml) {
    YamlNode root = YamlEdit.of(yaml, Path.of("item")).root();
    if (!root.isMap()) {
      throw root.error("Write keys and their values, such as name: value.");
    }
    return Items.copy(root.rewritable());
  }

  public String id() {
    return spec.map(FormSpec::id).orElse("");
  }

  public String title() {
    return spec.map(FormSpec::title).orElse("In YAML");
  }

  public List<Field> fields() {
    return spec.map(FormSpec::fields).orElse(List.of());
  }

  public List<List<String>> rows(Field field) {
    List<String> cells =
        Items.find(spec.orElseThrow().expanded(item), field.path())
            .flatMap(field::cellsOf)
            .orElse(List.of());
    return field.rows(cells.stream().map(Passwords::hide).toList());
  }

  /** Whether the item says anything for a field. */
  public boolean has(Field field) {
    return Items.find(spec.orElseThrow().expanded(item), field.path()).isPresent();
  }

  /** Its filled fields in one line, but for its name. */
  public String summary() {
    if (spec.isEmpty()) {
      return Passwords.hide(YamlText.inline(item));
    }
    String filled =
        fields().stream()
            .filter(field -> !List.of("name", "columns.column").contains(field.name()))
            .flatMap(field -> field.summary(rows(field)).stream())
            .collect(joining(" · "));
    return spec.get().fields().get(0).name().equals("name")
        ? title() + (filled.isEmpty() ? "" : " · " + filled)
        : filled;
  }

  public String yaml() {
    return item.isEmpty() ? "" : Passwords.hide(YamlText.block(item));
  }
}
