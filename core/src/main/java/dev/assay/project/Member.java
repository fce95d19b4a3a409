package dev.assay.project;

import dev.assay.sql.tree.Parameter;
import dev.assay.workspace.Relations;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A file in its place in a project's graph. */
final class Member {
  final String name;
  final ProjectFile file;
  final List<TableRef> reads;
  final List<TableRef> writes;

  /** The parameters that its expressions and locations use. */
  final Set<Parameter> parameters;

  /** The names of the stored functions and procedures that it calls. */
  final Set<String> calls;

  /** Those that write what it reads, or define what it calls. */
  final Set<Member> writers = new LinkedHashSet<>();

  /** The checks files of what it reads. */
  final Set<Member> judges = new LinkedHashSet<>();

  Member(
      String name,
      ProjectFile file,
      List<TableRef> reads,
      List<TableRef> writes,
      Set<Parameter> parameters,
      Set<String> calls) {
    this.name = name;
    this.file = file;
    this.reads = reads;
    this.writes = writes;
    this.parameters = parameters;
    this.calls = calls;
  }

  Stream<Member> predecessors() {
    return Stream.concat(writers.stream(), judges.stream());
  }

  /** Whether it uses a parameter, or reads what was made with it at any remove. */
  boolean dependsOn(String parameter) {
    Set<Member> seen = new HashSet<>(Set.of(this));
    Deque<Member> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      open.pop().writers.stream().filter(seen::add).forEach(open::add);
    }
    return seen.stream()
        .flatMap(member -> member.parameters.stream())
        .anyMatch(used -> used.name().equalsIgnoreCase(parameter));
  }

  /** A function or procedure that this calls and the other defines. */
  Optional<String> callOf(Member other) {
    return other.file.defines().stream()
        .filter(
            name ->
                calls.stream().anyMatch(call -> Relations.match(call, List.of(name)).isPresent()))
        .findFirst();
  }

  /** The table that a checks file judges. */
  Optional<TableRef> judged() {
    return file.judges()
        .flatMap(source -> reads.stream().filter(read -> read.spec().equals(source)).findFirst());
  }

  Node node() {
    return new Node(
        name,
        file.kind(),
        reads.stream().map(TableRef::name).distinct().toList(),
        writes.stream().map(TableRef::name).toList(),
        predecessors().map(other -> other.name).toList(),
        parameters.stream().map(Parameter::name).distinct().sorted().toList());
  }
}
