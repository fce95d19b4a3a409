package dev.assay.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.job.TableCatalog;
import dev.assay.query.ScriptEffects;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Workspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What the workspace remembers of each file's last build, and whether that still holds. */
final class BuildState {
  private static final String AREA = "build";

  /**
   * @param inputs a digest of the definition, parameters and inputs; empty if it never holds
   * @param outputs a digest of what it wrote
   */
  record Last(BuildResult.Status status, Instant time, String inputs, String outputs) {}

  private final Session session;
  private final Optional<Workspace> workspace;
  private final Map<String, Json> stored = new HashMap<>();

  BuildState(Session session) {
    this.session = session;
    workspace = session.folder().workspace();
    workspace.ifPresent(found -> stored.putAll(found.entries(AREA)));
  }

  Optional<Last> last(Member member) {
    return Optional.ofNullable(stored.get(keyOf(member)))
        .map(
            json ->
                new Last(
                    BuildResult.Status.valueOf(json.get("status").asText()),
                    Instant.parse(json.get("time").asText()),
                    json.get("inputs").asText(),
                    json.get("outputs").asText()));
  }

  /** The status that building it again would surely give, if its last build still holds. */
  Optional<BuildResult.Status> stillHolding(Member member) {
    return last(member)
        .filter(last -> !last.inputs().isEmpty())
        .filter(last -> inputs(member).equals(Optional.of(last.inputs())))
        .filter(last -> outputs(member).equals(Optional.of(last.outputs())))
        .map(Last::status);
  }

  boolean isUpToDate(Member member) {
    return stillHolding(member).filter(BuildResult.Status::wentWell).isPresent();
  }

  /** Whether its last build went well, and had these inputs. */
  boolean wasBuiltFrom(Member member, Optional<String> inputs) {
    return last(member)
        .filter(last -> last.status().wentWell() && inputs.equals(Optional.of(last.inputs())))
        .isPresent();
  }

  /** {@code inputs} are those from before it ran, so that a change in mid-run is seen next time. */
  void save(Member member, BuildResult.Status status, Optional<String> inputs) {
    if (workspace.isPresent()) {
      Json json =
          Json.object()
              .put("status", status.name())
              .put("time", session.now().toString())
              .put("inputs", inputs.orElse(""))
              .put("outputs", outputs(member).orElse(""));
      workspace.get().put(AREA, keyOf(member), json);
      stored.put(keyOf(member), json);
    }
  }

  private String keyOf(Member member) {
    return session.folder().nameOf(member.file.definition().get(0));
  }

  /** Empty if there is no workspace, or no telling whether some input has changed. */
  Optional<String> inputs(Member member) {
    if (workspace.isEmpty()) {
      return Optional.empty();
    }
    List<Optional<String>> parts = new ArrayList<>();
    String release =
        member.file.appendsOnce() ? "" : BuildState.class.getPackage().getImplementationVersion();
    parts.add(Optional.of(release + " " + session.engines().isEmbedded()));
    member.file.texts().forEach(text -> parts.add(Optional.of(text)));
    member.parameters.stream()
        .map(Parameter::toString)
        .sorted()
        .forEach(text -> parts.add(Optional.of(text)));
    Job job = Job.start(session);
    if (member.calls.stream().anyMatch(this::mayReadTables)) {
      return Optional.empty();
    }
    // A view may call a function too, so every file counts with all of them.
    parts.add(
        Optional.of(
            member.file.defines().isEmpty() || !member.reads.isEmpty()
                ? session.routines().version()
                : ""));
    for (TableRef table : member.reads) {
      parts.add(
          versionOf(table.spec(), job).map(version -> table.spec().location() + " " + version));
    }
    return digest(parts);
  }

  /** The present versions of what some files read, as far as there is any telling. */
  Map<TableRef, Optional<String>> versions(Collection<Member> readers) {
    Job job = Job.start(session);
    Map<TableRef, Optional<String>> versions = new LinkedHashMap<>();
    readers.forEach(
        reader -> reader.reads.forEach(table -> versions.put(table, versionOf(table.spec(), job))));
    return versions;
  }

  private boolean mayReadTables(String routine) {
    try {
      return session
          .routines()
          .find(routine)
          .filter(own -> !ScriptEffects.tablesOf(own).isEmpty())
          .isPresent();
    } catch (AssayException broken) {
      return true;
    }
  }

  /** A view is as new as the tables behind it, unless it reads the clock. */
  private Optional<String> versionOf(SourceSpec spec, Job job) {
    boolean follows =
        !Locations.namesFiles(spec)
            && workspace
                .flatMap(found -> found.relations().find(spec.location(), session.now()))
                .filter(relation -> !relation.isTable())
                .isPresent();
    if (!follows) {
      return job.catalog().version(spec);
    }
    try {
      Table view = job.catalog().open(spec).table();
      return Sql.analyse(Sql.query("SELECT * FROM {0}", view)).volatility().isStable()
          ? digest(job.catalog().opened().stream().map(job.catalog()::version).toList())
          : Optional.empty();
    } catch (AssayException broken) {
      return Optional.empty();
    }
  }

  private Optional<String> outputs(Member member) {
    // Starting a job would free the rows of a verdict that is being looked at.
    if (member.writes.isEmpty()) {
      return digest(List.of());
    }
    // There a name means a table of the engine, whatever the workspace has under it.
    if (!session.engines().isEmbedded()
        && member.writes.stream().anyMatch(table -> table.path().isEmpty())) {
      return Optional.empty();
    }
    TableCatalog catalog = Job.start(session).catalog();
    return digest(
        member.writes.stream()
            .map(
                table ->
                    table.isAbsent()
                        ? Optional.of("no " + table.spec().location())
                        : catalog
                            .version(table.spec())
                            .map(version -> table.spec().location() + " " + version))
            .toList());
  }

  private static Optional<String> digest(List<Optional<String>> parts) {
    if (parts.stream().anyMatch(Optional::isEmpty)) {
      return Optional.empty();
    }
    String all = parts.stream().map(Optional::orElseThrow).collect(joining("\0"));
    return Optional.of(UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString());
  }
}
