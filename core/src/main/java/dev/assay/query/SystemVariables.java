package dev.assay.query;

import dev.assay.connector.Datasets;
import dev.assay.error.AssayException;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code @@} variables of one script. The parser takes each for a parameter. */
final class SystemVariables {
  private static final Type SCRIPT =
      Type.struct(List.of(new Type.Field("creation_time", Type.TIMESTAMP)));

  private final Instant started;
  private @Nullable Long rowCount;
  private @Nullable String dataset;
  private @Nullable String project;
  private @Nullable String label;
  private @Nullable String location;
  private @Nullable ScriptError handled;

  SystemVariables(Instant started) {
    this.started = started;
  }

  /** The name has one sign before it. */
  Optional<Parameter> find(String name) {
    return Optional.ofNullable(
        switch (Schema.key(name)) {
          case "@row_count" -> Parameter.of(name, Type.INT64, rowCount);
          case "@dataset_id" -> Parameter.of(name, Type.STRING, dataset);
          case "@dataset_project_id" -> Parameter.of(name, Type.STRING, project);
          case "@query_label" -> Parameter.of(name, Type.STRING, label);
          case "@location" -> Parameter.of(name, Type.STRING, location);
          case "@project_id" -> Parameter.of(name, Type.STRING, Datasets.PROJECT);
          case "@time_zone" -> Parameter.of(name, Type.STRING, "UTC");
          case "@script" ->
              Parameter.of(
                  name, SCRIPT, new Values.Struct(List.of("creation_time"), List.of(started)));
          case "@error" ->
              Parameter.of(name, ScriptError.TYPE, handled == null ? null : handled.asValue());
          default -> null;
        });
  }

  void set(String name, @Nullable String value) {
    switch (name) {
      case "dataset_id" -> dataset = value;
      case "dataset_project_id" -> project = value;
      case "query_label" -> label = value;
      case "location" -> location = value;
      case "time_zone" -> {
        if (!"UTC".equalsIgnoreCase(value)) {
          throw new AssayException(
              "A @@time_zone other than UTC is not supported. Give each function its zone, as in DATE(at, 'Asia/Tokyo').");
        }
      }
      default -> throw new AssayException("Setting @@" + name + " is not supported.");
    }
  }

  /** Notes the end of a statement, and the rows that it changed if it was DML. */
  void ran(@Nullable Long changed) {
    rowCount = changed;
  }

  /** A name is completed by {@code @@dataset_id} and {@code @@dataset_project_id}, where set. */
  String qualified(String name) {
    if (name.contains("/")) {
      return name;
    }
    String whole = dataset == null || name.contains(".") ? name : dataset + "." + name;
    return project != null && whole.split("[.]", -1).length == 2 ? project + "." + whole : whole;
  }

  /** The error whose EXCEPTION clause is running. */
  @Nullable ScriptError handled() {
    return handled;
  }

  void handle(@Nullable ScriptError error) {
    handled = error;
  }
}
