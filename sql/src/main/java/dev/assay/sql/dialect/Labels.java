package dev.assay.sql.dialect;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Slot;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives the columns of one result names that differ: their own, wherever the engine allows. */
public final class Labels {
  private final Map<Slot, String> names = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  public Labels(Schema schema, List<Slot> slots, Generator generator) {
    Set<Slot> keepingTheirs = new HashSet<>();
    for (Slot slot : slots) {
      String name = slot.isPlain() ? schema.name(slot.position()) : "";
      if (!name.isEmpty()
          && !Symbol.isInternal(name)
          && generator.columnName(name).equals(name)
          && taken.add(Schema.key(name))) {
        keepingTheirs.add(slot);
      }
    }
    for (Slot slot : slots) {
      String name = slot.equals(Slot.FILLER) ? "" : schema.name(slot.position());
      String wish =
          name.isEmpty() ? "f" + names.size() + "_" : generator.columnName(Symbol.shown(name));
      names.put(
          slot,
          keepingTheirs.contains(slot) ? name : unused(slot.written() ? wish + "_written" : wish));
    }
  }

  public String of(Slot slot) {
    return requireNonNull(names.get(slot));
  }

  public List<Slot> slots() {
    return List.copyOf(names.keySet());
  }

  /** A name for one more column. */
  public String unused(String wish) {
    return unused(wish, taken);
  }

  /** The wish, numbered if need be, which is then taken too. */
  public static String unused(String wish, Set<String> taken) {
    String name = wish;
    for (int copy = 1;
        !taken.add(Schema.key(name));
        copy = copy < 10 ? copy + 1 : Math.max(copy + 1, taken.size())) {
      name = wish + "_" + copy;
    }
    return name;
  }
}
