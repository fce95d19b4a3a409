package dev.assay.project;

import dev.assay.error.AssayException;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files that {@code --select} means. */
final class Selectors {
  private Selectors() {}

  /**
   * All the members, if nothing is named. {@code NAME+} adds what follows, {@code +NAME} what
   * precedes.
   */
  static List<Member> of(List<Member> members, List<String> wanted) {
    Set<Member> chosen = new HashSet<>(wanted.isEmpty() ? members : List.of());
    for (String selector : wanted) {
      Set<Member> named = named(members, selector.replaceAll("^\\+|\\+$", ""));
      chosen.addAll(selector.startsWith("+") ? Ordering.upstream(named) : named);
      if (selector.endsWith("+")) {
        Set<Member> following = new HashSet<>(named);
        members.stream()
            .filter(each -> each.predecessors().anyMatch(following::contains))
            .forEachOrdered(following::add);
        chosen.addAll(following);
      }
    }
    return members.stream().filter(chosen::contains).toList();
  }

  private static Set<Member> named(List<Member> members, String name) {
    String plain = name.replaceFirst("^\\./", "");
    Set<Member> found =
        members.stream()
            .filter(member -> namesOf(member).anyMatch(plain::equalsIgnoreCase))
            .collect(Collectors.toSet());
    if (found.isEmpty()) {
      throw new AssayException(
          "The project has no file or table "
              + name
              + "."
              + Schema.hint(
                  name,
                  members.stream()
                      .map(member -> stem(member.name.substring(member.name.lastIndexOf('/') + 1)))
                      .distinct()
                      .toList()));
    }
    return found;
  }

  /**
   * Its file, with or without its folder and ending; the folders above it; the tables it writes.
   */
  private static Stream<String> namesOf(Member member) {
    List<String> names = new ArrayList<>();
    for (String path :
        List.of(member.name, member.name.substring(member.name.lastIndexOf('/') + 1))) {
      names.addAll(List.of(path, stem(path), path.replaceFirst("(?i)\\.ya?ml$", "")));
    }
    for (int at = member.name.indexOf('/'); at >= 0; at = member.name.indexOf('/', at + 1)) {
      names.add(member.name.substring(0, at + 1));
    }
    member.writes.forEach(table -> names.add(table.name()));
    return names.stream();
  }

  private static String stem(String file) {
    return file.replaceFirst("(?i)\\.((recipe|checks)\\.ya?ml|sql)$", "");
  }
}
