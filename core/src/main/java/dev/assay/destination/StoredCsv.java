package dev.assay.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.assay.connector.Change;
import dev.assay.destination.DelimitedRecords.Hashed;
import dev.assay.engine.Parallel;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A CSV or TSV file that rows are added to. One pass over its bytes, beside the run, checks and
 * counts them, so that appending a few rows costs little more than a copy.
 */
final class StoredCsv extends CellFile {
  /** The rows that show the columns' types. */
  private static final int HEAD_ROWS = 1000;

  private static final int MOST_HASHES = 1 << 24;

  /** The file as one pass found it. {@code hashes} is empty unless every row's hash can be used. */
  private record Pass(
      long rows,
      long end,
      long longest,
      String lineEnd,
      boolean exponents,
      Optional<LongStream.Builder> hashes) {}

  private final Path file;
  private final char delimiter;
  private final List<Hashed> hashed;
  private final CompletableFuture<Pass> pass;
  private final Optional<CompletableFuture<Boolean>> copy;

  private StoredCsv(
      FileTable table, Path file, char delimiter, List<String> names, ApparentTypes types) {
    super(table, names, types);
    this.file = file;
    this.delimiter = delimiter;
    hashed = names.stream().map(name -> hashedPart(apparentType(name))).toList();
    Optional<Path> draft = table.draftToExtend(file);
    pass = table.start(() -> pass(file, draft.isPresent()));
    copy = draft.map(target -> table.start(() -> copyTo(target)));
  }

  static Optional<StoredFile> open(FileTable table, Path file, char delimiter) throws IOException {
    try (BufferedReader text = Files.newBufferedReader(file)) {
      text.mark(1);
      if (text.read() != '\uFEFF') {
        text.reset();
      }
      Iterator<CsvRecord> records =
          CsvReader.builder()
              .fieldSeparator(delimiter)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .ofCsvRecord(text)
              .iterator();
      if (!records.hasNext()) {
        return Optional.empty();
      }
      List<String> names =
          records.next().getFields().stream()
              .map(name -> table.audience() == Audience.PEOPLE ? Formulas.restore(name) : name)
              .toList();
      ApparentTypes types = new ApparentTypes();
      for (int row = 0; row < HEAD_ROWS && records.hasNext(); row++) {
        CsvRecord record = records.next();
        for (int i = 0; i < record.getFieldCount(); i++) {
          types.see(i, record.getField(i));
        }
      }
      return Optional.of(new StoredCsv(table, file, delimiter, names, types));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  boolean marksText() {
    return false;
  }

  @Override
  boolean mayHaveExponents(String column) {
    return super.mayHaveExponents(column) || Parallel.join(pass).exponents();
  }

  @Override
  public Table rows() {
    return scan(file, delimiter, Parallel.join(pass).longest());
  }

  @Override
  public long count() {
    return Parallel.join(pass).rows();
  }

  @Override
  public boolean mayHold(Query rows, Set<String> ignored) {
    List<String> names = schema().names();
    if (IntStream.range(0, names.size())
        .anyMatch(
            i -> hashed.get(i) != Hashed.NOTHING && ignored.contains(Schema.key(names.get(i))))) {
      return true;
    }
    Pass batch =
        pass(table.export(Sql.query("SELECT {0} FROM {1}", Sql.columns(names), rows)), true);
    Optional<LongStream.Builder> stored = Parallel.join(pass).hashes();
    if (batch.hashes().isEmpty() || stored.isEmpty()) {
      return true;
    }
    long[] wanted = batch.hashes().get().build().sorted().toArray();
    // Most rows are ruled out by the last bits of their hash.
    boolean[] possible = new boolean[Character.MAX_VALUE + 1];
    LongStream.of(wanted).forEach(hash -> possible[(char) hash] = true);
    boolean[] found = {false};
    stored
        .get()
        .build()
        .forEach(
            hash -> found[0] |= possible[(char) hash] && Arrays.binarySearch(wanted, hash) >= 0);
    return found[0];
  }

  @Override
  public void edit(Change.Edit edit, Path draft) throws IOException {
    Pass old = Parallel.join(pass);
    List<Column> columns = edit.schema().columns();
    List<Column> added = columns.subList(hashed.size(), columns.size());
    Path fresh = table.export(edit.rows());
    RecordSpans freshRecords = records(fresh, columns.size());
    boolean extendsCopy = copy.map(Parallel::join).orElse(false) && added.isEmpty();
    try (FileChannel out = FileChannel.open(draft, WRITE);
        RecordSplicer splicer =
            new RecordSplicer(file, fresh, freshRecords, Channels.newOutputStream(out))) {
      boolean unusedHeader = freshRecords.next();
      out.truncate(extendsCopy ? old.end() : 0).position(out.size());
      if (extendsCopy) {
        splicer.resumeAt(old.end());
      } else if (edit.updated() == 0 && added.isEmpty()) {
        splicer.keep(old.end(), new byte[0]);
      } else {
        splice(splicer, edit, added);
      }
      splicer.appendRest(old.lineEnd().getBytes(UTF_8));
    }
  }

  private void splice(RecordSplicer splicer, Change.Edit edit, List<Column> added)
      throws IOException {
    // A position means the same to the engine and here only if both find the same rows.
    if (edit.updated() > 0
        && table
                .engine()
                .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows()))
                .single()
                .getLong("n")
            != count()) {
      throw table.cannotAdd("its quotes or line ends can be read in two ways");
    }
    try (RecordSpans records = records(file, hashed.size())) {
      boolean unusedHeader = records.next();
      splicer.keep(records.end(), headerOf(added));
      splicer.splice(
          records, replaced(edit), String.valueOf(delimiter).repeat(added.size()).getBytes(UTF_8));
    }
  }

  private byte[] headerOf(List<Column> added) throws IOException {
    if (added.isEmpty()) {
      return new byte[0];
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    line.write(delimiter);
    new DelimitedWriter(line, new Schema(added), delimiter, table.audience()).finish();
    return Arrays.copyOf(line.toByteArray(), line.size() - 1);
  }

  private RecordSpans records(Path text, int width) throws IOException {
    return new DelimitedRecords(text, delimiter, Collections.nCopies(width, Hashed.NOTHING));
  }

  private Pass pass(Path text, boolean withHashes) {
    try (DelimitedRecords records = new DelimitedRecords(text, delimiter, hashed)) {
      LongStream.Builder hashes = LongStream.builder();
      long rows = -1;
      long longest = 0;
      String lineEnd = "";
      for (; records.next(); rows++) {
        longest = Math.max(longest, records.end() - records.start());
        if (rows < 0) {
          lineEnd = records.lineEnd();
        } else if (withHashes && rows < MOST_HASHES) {
          hashes.accept(records.hash());
        }
      }
      boolean usable = withHashes && rows <= MOST_HASHES && !records.sawExponent();
      return new Pass(
          rows,
          records.end(),
          longest,
          lineEnd,
          records.sawExponent(),
          Optional.of(hashes).filter(all -> usable));
    } catch (DelimitedRecords.Damaged e) {
      throw table.cannotAdd(String.valueOf(e.getMessage()));
    } catch (IOException e) {
      throw table.unreadable(e);
    }
  }

  /** Says whether it worked. If not, the write meets the same trouble, and reports it. */
  private boolean copyTo(Path draft) {
    try (FileChannel from = FileChannel.open(file);
        FileChannel to = FileChannel.open(draft, WRITE)) {
      for (long size = from.size(), done = 0, step = 1; done < size && step > 0; done += step) {
        step = from.transferTo(done, size - done, to);
      }
      to.force(false);
      return to.size() == from.size();
    } catch (IOException e) {
      return false;
    }
  }

  private static Hashed hashedPart(Optional<Type> type) {
    if (type.filter(Type::isNumber).isPresent()) {
      return Hashed.NUMBER;
    }
    if (type.filter(Type.DATETIME::equals).isPresent()) {
      return Hashed.MOMENT;
    }
    return type.filter(Set.of(Type.STRING, Type.DATE)::contains).isPresent()
        ? Hashed.TEXT
        : Hashed.NOTHING;
  }
}
