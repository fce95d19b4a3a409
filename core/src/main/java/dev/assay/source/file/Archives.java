package dev.assay.source.file;

import dev.assay.error.AssayException;
import dev.assay.source.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Unpacks one compressed file or archive to working copies. Any other file stays as it is. */
public final class Archives {
  private static final long ALWAYS_UNPACKED = 256L << 20;
  private static final int MOST_EXPANSION = 500;
  private static final int DEEPEST = 4;

  private final InputFile outer;
  private final Scratch scratch;
  private final FileChoice choice;
  private final List<InputFile> files = new ArrayList<>();
  private long room;

  private Archives(InputFile outer, Scratch scratch, FileChoice choice) {
    this.outer = outer;
    this.scratch = scratch;
    this.choice = choice;
    room = ALWAYS_UNPACKED + outer.bytes() * MOST_EXPANSION;
  }

  public static List<InputFile> unpack(InputFile file, Scratch scratch, FileChoice choice)
      throws IOException {
    Archives archives = new Archives(file, scratch, choice);
    archives.add(file, 0);
    if (archives.files.isEmpty()) {
      throw new AssayException(
          file.name() + " holds no file with a table. Unpack it, and name the file to read.");
    }
    return archives.files;
  }

  private void add(InputFile file, int depth) throws IOException {
    Optional<Compression> compression = Compression.of(file);
    if (depth == DEEPEST) {
      files.add(file);
    } else if (compression.isPresent()) {
      add(decompressed(file, compression.get()), depth + 1);
    } else if (file.isZip()) {
      addZip(file, depth);
    } else if (file.hasAt(257, "ustar") && !file.isText()) {
      for (InputFile entry : new Tar().entries(file)) {
        add(entry, depth + 1);
      }
    } else {
      files.add(file);
    }
  }

  private InputFile decompressed(InputFile file, Compression compression) throws IOException {
    try (InputStream packed = Files.newInputStream(file.path())) {
      InputStream plain;
      try {
        plain = compression.open(packed);
      } catch (IOException e) {
        throw damaged(e);
      }
      try (plain) {
        return copy(plain, file.name());
      }
    }
  }

  private void addZip(InputFile file, int depth) throws IOException {
    try (ZipFile zip = file.openZip()) {
      List<? extends ZipEntry> entries =
          zip.stream()
              .filter(entry -> !entry.isDirectory())
              .sorted(Comparator.comparing(ZipEntry::getName))
              .toList();
      if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("mimetype") != null) {
        // An office document, which its own format reads.
        spend(entries.stream().mapToLong(ZipEntry::getSize).sum());
        files.add(file);
        return;
      }
      for (ZipEntry entry : entries) {
        if (entries.size() == 1 || choice.takesEntry(file.name(), entry.getName())) {
          try (InputStream in = zip.getInputStream(entry)) {
            add(copy(in, file.name() + "/" + entry.getName()), depth + 1);
          }
        }
      }
    }
  }

  private InputFile copy(InputStream in, String name) throws IOException {
    Path copy = scratch.file("data");
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = Files.newOutputStream(copy)) {
      for (int length = read(in, buffer); length >= 0; length = read(in, buffer)) {
        spend(length);
        out.write(buffer, 0, length);
      }
    }
    return outer.copiedTo(copy, name);
  }

  private int read(InputStream in, byte[] buffer) {
    try {
      return in.read(buffer);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private AssayException damaged(IOException cause) {
    return new AssayException(
        "Cannot read "
            + outer.name()
            + ": the archive is damaged or was cut short. Fetch it again.",
        cause);
  }

  private void spend(long bytes) {
    room -= bytes;
    if (room < 0) {
      throw new AssayException(
          outer.name()
              + " unpacks to more than "
              + MOST_EXPANSION
              + " times its size, which is the limit. If it is sound, unpack it first.");
    }
  }

  /** Apart, so that other files load none of the library's classes. */
  private final class Tar {
    List<InputFile> entries(InputFile file) throws IOException {
      List<InputFile> entries = new ArrayList<>();
      try (TarArchiveInputStream tar =
          new TarArchiveInputStream(Files.newInputStream(file.path()))) {
        for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
          String name = entry.getName().replaceFirst("^\\./", "");
          if (!entry.isDirectory() && choice.takesEntry(file.name(), name)) {
            entries.add(copy(tar, file.name() + "/" + name));
          }
        }
      }
      entries.sort(Comparator.comparing(InputFile::name));
      return entries;
    }
  }
}
