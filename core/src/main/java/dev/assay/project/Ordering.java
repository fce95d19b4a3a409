package dev.assay.project;

import dev.assay.error.AssayException;
import dev.assay.error.ErrorWording;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Links a project's files by what they read and write, and puts them in order. */
final class Ordering {
  private final List<Member> members;
  private final Set<Member> ordered = new LinkedHashSet<>();

  private Ordering(List<Member> members) {
    this.members = members;
  }

  /** Stops at two writers of one table, and at a cycle. */
  static List<Member> of(List<Member> members) {
    Ordering ordering = new Ordering(members);
    Project.refuse(ordering.sharedTables(), ErrorWording.COMMAND_LINE);
    members.forEach(ordering::linkToWriters);
    ordering.sort();
    members.forEach(checks -> checks.judged().ifPresent(table -> ordering.holdBack(checks, table)));
    members.stream().filter(member -> !member.file.namesAllTables()).forEach(ordering::putLast);
    ordering.sort();
    return List.copyOf(ordering.ordered);
  }

  private List<AssayException> sharedTables() {
    List<AssayException> problems = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Member one = members.get(i);
      for (Member other : members.subList(0, i)) {
        one.writes.stream()
            .filter(table -> other.writes.stream().anyMatch(table::isSame))
            .map(
                table ->
                    "%s and %s both write %s. Give each a table of its own."
                        .formatted(other.name, one.name, table.name()))
            .forEach(words -> problems.add(new AssayException(words)));
      }
    }
    return problems;
  }

  /** A script may read a table and then replace it; for a recipe, that is a cycle of one. */
  private void linkToWriters(Member reader) {
    for (Member writer : members) {
      if ((writer != reader || reader.file.kind() == Node.Kind.RECIPE)
          && between(writer, reader).isPresent()) {
        reader.writers.add(writer);
      }
    }
  }

  private static Optional<String> between(Member writer, Member reader) {
    for (TableRef written : writer.writes) {
      for (TableRef read : reader.reads) {
        if (read.dependsOn(written)) {
          return Optional.of(written.name());
        }
      }
    }
    return reader.callOf(writer);
  }

  /**
   * Puts a checks file before the readers of its table. Where it needs a reader's result itself, as
   * to reconcile with it, it comes before what follows that reader.
   */
  private void holdBack(Member checks, TableRef table) {
    Set<Member> needed = upstream(List.of(checks));
    Deque<Member> readers = new ArrayDeque<>();
    members.stream()
        .filter(
            each ->
                each.reads.stream().anyMatch(read -> read.dependsOn(table) || table.covers(read)))
        .forEach(readers::add);
    Set<Member> seen = new HashSet<>();
    while (!readers.isEmpty()) {
      Member reader = readers.pop();
      if (reader.file.kind() == Node.Kind.CHECKS || !seen.add(reader)) {
        continue;
      }
      if (needed.contains(reader)) {
        members.stream().filter(next -> next.writers.contains(reader)).forEach(readers::add);
      } else {
        reader.judges.add(checks);
      }
    }
  }

  /** A script that may read any table comes after every file that does not need it. */
  private void putLast(Member script) {
    for (Member other : members) {
      if (!upstream(List.of(other)).contains(script)) {
        (other.file.kind() == Node.Kind.CHECKS ? script.judges : script.writers).add(other);
      }
    }
  }

  /** These members, and all that they come after. */
  static Set<Member> upstream(Collection<Member> some) {
    Set<Member> found = new HashSet<>(some);
    Deque<Member> open = new ArrayDeque<>(some);
    while (!open.isEmpty()) {
      open.pop().predecessors().filter(found::add).forEach(open::add);
    }
    return found;
  }

  private void sort() {
    ordered.clear();
    members.forEach(member -> place(member, new ArrayList<>()));
  }

  private void place(Member member, List<Member> waiting) {
    if (ordered.contains(member)) {
      return;
    }
    if (waiting.contains(member)) {
      throw cycle(waiting.subList(waiting.indexOf(member), waiting.size()));
    }
    waiting.add(member);
    member.predecessors().forEach(earlier -> place(earlier, waiting));
    waiting.remove(waiting.size() - 1);
    ordered.add(member);
  }

  /** Each member reads what the next one writes. */
  private static AssayException cycle(List<Member> ring) {
    StringJoiner links =
        new StringJoiner("; ", "The project has a cycle, so nothing was run: ", ".");
    for (int i = 0; i < ring.size(); i++) {
      Member reader = ring.get(i);
      Member writer = ring.get((i + 1) % ring.size());
      links.add(
          reader.name
              + " reads "
              + between(writer, reader).orElseThrow()
              + ", which "
              + writer.name
              + " writes");
    }
    return new AssayException(links + " Write one of these tables under another name.");
  }
}
