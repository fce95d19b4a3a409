package dev.assay.source.file;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The ways in which a stream may be compressed. */
public enum Compression {
  GZIP(".gz", "\u001f\u008b"),
  ZSTD(".zst", "(\u00b5/\u00fd"),
  BZIP2(".bz2", "BZh"),
  XZ(".xz", "\u00fd7zXZ\0"),
  LZ4(".lz4", "\4\"M\u0018");

  private final String ending;
  private final String signature;

  Compression(String ending, String signature) {
    this.ending = ending;
    this.signature = signature;
  }

  static Optional<Compression> of(InputFile file) {
    for (Compression each : values()) {
      // The signature of bzip2 could start a column's name.
      if (file.startsWith(each.signature)
          && (each != BZIP2 || !file.isText() || file.hasAt(4, "1AY&SY"))) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  static String withoutEnding(String name) {
    for (Compression each : values()) {
      if (name.endsWith(each.ending)) {
        return name.substring(0, name.length() - each.ending.length());
      }
    }
    return name;
  }

  /** The plain bytes of all the streams that follow one another in this one. */
  public InputStream open(InputStream packed) throws IOException {
    return this == GZIP ? new GZIPInputStream(packed, 1 << 16) : Libraries.open(this, packed);
  }

  /** Apart, so that other files load none of their classes. */
  private static final class Libraries {
    static InputStream open(Compression compression, InputStream packed) throws IOException {
      InputStream in = new BufferedInputStream(packed, 1 << 16);
      return switch (compression) {
        case GZIP -> new GZIPInputStream(in);
        case ZSTD -> new ZstdInputStream(lastByteApart(in)).setLongMax(31);
        case BZIP2 -> new BZip2CompressorInputStream(in, true);
        case XZ -> new XZInputStream(in);
        case LZ4 -> new FramedLZ4CompressorInputStream(in, true);
      };
    }

    /** The library misses a cut frame that comes in the same read as the end of a whole one. */
    private static InputStream lastByteApart(InputStream packed) {
      return new FilterInputStream(packed) {
        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          return super.read(bytes, offset, Math.min(length, Math.max(1, available() - 1)));
        }
      };
    }
  }
}
