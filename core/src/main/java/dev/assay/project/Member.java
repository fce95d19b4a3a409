package dev.assay.project;

import dev.assay.sql.tree.Parameter;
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

  /** The parameters that its expressions use. */
  final Set<Parameter> parameters;

  /** Those that write what it reads. */
  final Set<Member> writers = new LinkedHashSet<>();

  /** The checks files of what it reads. */
  final Set<Member> judges = new LinkedHashSet<>();

  Member(
      String name,
      ProjectFile file,
      List<TableRef> reads,
      List<TableRef> writes,
      Set<Parameter> parameters) {
    this.name = name;
    this.file = file;
    this.reads = reads;
    this.writes = writes;
    this.parameters = parameters;
  }

  Stream<Member> predecessors() {
    return Stream.concat(writers.stream(), judges.stream());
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
