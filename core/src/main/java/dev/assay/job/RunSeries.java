package dev.assay.job;

import dev.assay.privacy.PersonalData;
import dev.assay.privacy.Privacy;
import dev.assay.session.Parameters;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.workspace.DatedNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * Which saved runs a job belongs with, and the day that it stands for.
 *
 * @param name a source with a star for its date, or a YAML file with its parameters, unless the
 *     user has named the feed
 */
public record RunSeries(String name, LocalDate day) {
  private static final int BLOCK = 1 << 16;
  private static final int MOST_BLOCKS = 256;

  /** The feed of a profile. Each sheet or table of a file has its own. */
  public static RunSeries ofSource(Session session, SourceSpec source) {
    StringJoiner table = new StringJoiner(", ", " (", ")").setEmptyValue("");
    source
        .options()
        .choosingTable()
        .written()
        .forEach((option, value) -> table.add(option + " " + value));
    String name = DatedNames.feedOf(session.folder().nameOf(source) + table);
    return new RunSeries(session.feed().orElse(name), day(session, Optional.of(source)));
  }

  /** The feed of a recipe or checks file, which may have been given another source. */
  public static RunSeries ofFile(Job job, Path file, Optional<SourceSpec> source) {
    Session session = job.session();
    String variant = session.feed().orElseGet(() -> parameters(job));
    String name = session.folder().nameOf(file);
    return new RunSeries(
        variant.isEmpty() ? name : name + " (" + variant + ")", day(session, source));
  }

  /**
   * A digest of all that a job has read. Where a table cannot say whether it has changed, the same
   * number of rows on the same day counts as the same data.
   */
  public String dataOf(Job job, long rows) {
    Set<String> parts = new TreeSet<>();
    for (Source source :
        job.catalog().sources().stream().map(TypedSource::source).distinct().toList()) {
      parts.add(
          source.files().isEmpty()
              ? job.catalog().version(job.folder().spec(source.name())).orElse(day + " " + rows)
              : checksum(source.files()) + " " + source.table().schema().names());
    }
    return digest(parts + " " + rows);
  }

  private static LocalDate day(Session session, Optional<SourceSpec> source) {
    return session
        .givenRunDate()
        .or(() -> source.map(session.folder()::nameOf).flatMap(DatedNames::dayOf))
        .orElseGet(session::runDate);
  }

  /** Each value of a parameter makes its own feed, unless it is a date. */
  private static String parameters(Job job) {
    Parameters given = job.session().parameters();
    List<String> parts = new ArrayList<>();
    for (String name : new TreeSet<>(job.feedParameters())) {
      parts.add(shown(name, DatedNames.feedOf(given.expand("${" + name + "}"))));
    }
    return String.join(", ", parts);
  }

  /** The parameters and the run date that a job was given, fit to be shown to others. */
  public static List<String> given(Session session) {
    List<String> parts = new ArrayList<>();
    for (String name : new TreeSet<>(session.parameters().names())) {
      parts.add(
          session.secrets().mask(shown(name, session.parameters().expand("${" + name + "}"))));
    }
    session.givenRunDate().ifPresent(day -> parts.add("the run date " + day));
    return parts;
  }

  private static String shown(String name, String value) {
    boolean hidden = Privacy.UNKNOWN.hides(name) || PersonalData.isIn(value);
    return name + "=" + (hidden ? "#" + digest(value).substring(0, 6) : value);
  }

  /** Of small files every byte, and of large ones their sizes and blocks from end to end. */
  private static long checksum(List<Path> files) {
    CRC32C sum = new CRC32C();
    int blocks = Math.max(2, MOST_BLOCKS / files.size());
    ByteBuffer block = ByteBuffer.allocate(BLOCK);
    long bytes = 0;
    for (Path file : files) {
      try (FileChannel in = FileChannel.open(file)) {
        long stride = Math.max(BLOCK, in.size() / blocks);
        for (long at = 0; in.read(block.clear(), at) > 0; at += stride) {
          sum.update(block.flip());
        }
        bytes += in.size();
      } catch (IOException e) {
        // A file that has gone since it was read cannot be seen again either.
        bytes += System.nanoTime();
      }
    }
    return sum.getValue() ^ (bytes << 32);
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }
}
