package dev.assay.source.file;

import dev.assay.report.Figures;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Chooses among the files of a folder, pattern or archive, and remembers those it leaves out. */
public final class FileChoice {
  private static final int MOST_NAMED = 200;
  private static final Set<String> TABLE_ENDINGS =
      Set.of(
          "csv", "tsv", "tab", "psv", "txt", "dat", "prn", "json", "jsonl", "ndjson", "parquet",
          "arrow", "arrows", "feather", "xlsx", "xlsm", "xls", "ods", "zip", "tar", "tgz");
  private static final Set<String> PAPERWORK =
      Set.of(
          "readme",
          "readme.txt",
          "readme.md",
          "license",
          "license.txt",
          "licence.txt",
          "_success",
          "__macosx");

  private final Set<String> skipped = new LinkedHashSet<>();

  public static boolean hasTableEnding(String name) {
    return TABLE_ENDINGS.contains(InputFile.ending(name));
  }

  /** Whether to read a file that a pattern matches. It is {@code relative} below {@code folder}. */
  public boolean takesMatch(String folder, String relative) {
    int end = 0;
    for (String part : relative.split("/")) {
      end += part.length() + 1;
      if (part.startsWith(".")
          || part.startsWith("~$")
          || PAPERWORK.contains(part.toLowerCase(Locale.ROOT))) {
        skipped.add(folder + relative.substring(0, Math.min(end, relative.length())));
        return false;
      }
    }
    return true;
  }

  /** Whether to read a file of a folder, where only the endings of tables count. */
  public boolean takesMember(String folder, String relative) {
    if (!takesMatch(folder, relative)) {
      return false;
    }
    boolean table = hasTableEnding(relative);
    if (!table) {
      skipped.add(folder + relative);
    }
    return table;
  }

  boolean takesEntry(String archive, String entry) {
    LakeTables.refuseEntry(archive, entry);
    return takesMember(archive + "/", entry);
  }

  /** The sentence that names what was left out, if anything was. */
  public Optional<String> notice() {
    return skipped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Not read, as they are hidden or their names are not those of tables: "
                + Figures.list(List.copyOf(skipped), MOST_NAMED)
                + ".");
  }
}
