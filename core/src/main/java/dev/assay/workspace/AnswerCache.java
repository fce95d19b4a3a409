package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.duckdb.Answers;
import dev.assay.report.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The answers about one state of one source. They quote its cells, so they are encrypted with a key
 * that only that source gives.
 */
public final class AnswerCache implements Answers {
  private static final long MOST_BYTES = 256L << 20;
  private static final int MOST_BYTES_OF_A_SOURCE = 32 << 20;
  private static final int MOST_ROWS = 250_000;
  private static final int NONCE_BYTES = 16;

  private final Path file;
  private final byte[] secret;
  private final Map<String, byte[]> entries = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();
  private volatile boolean changed;

  /** {@code secret} is 32 bytes. A file that is damaged is as good as none. */
  AnswerCache(Path folder, byte[] secret) {
    this.secret = secret.clone();
    file = folder.resolve(UUID.nameUUIDFromBytes(secret).toString());
    try {
      if (Files.exists(file)) {
        byte[] sealed = Files.readAllBytes(file);
        read(
            cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES))
                .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
        file.toFile().setLastModified(System.currentTimeMillis());
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      entries.clear();
    }
  }

  @Override
  public Optional<List<@Nullable Object[]>> get(String key) {
    return Optional.ofNullable(entries.get(key)).map(RowBytes::read);
  }

  @Override
  public void put(String key, List<@Nullable Object[]> rows) {
    if (rows.size() <= MOST_ROWS) {
      RowBytes.write(rows)
          .filter(entry -> bytes.addAndGet(entry.length) <= MOST_BYTES_OF_A_SOURCE)
          .ifPresent(
              entry -> {
                entries.put(key, entry);
                changed = true;
              });
    }
  }

  /** A whole result, such as a profile, if it has been {@linkplain #putResult kept}. */
  public <T> Optional<T> result(Record question, String state, Class<T> type) {
    try {
      return get(keyOf(question, state))
          .map(rows -> type.cast(new PlainValues().putTogether(rows.get(0)[0])));
    } catch (IllegalArgumentException noForm) {
      return Optional.empty();
    }
  }

  /** Keeps a result, unless it or its question has a part that cannot be stored. */
  public void putResult(Record question, String state, Object result) {
    try {
      put(
          keyOf(question, state),
          List.<@Nullable Object[]>of(
              new @Nullable Object[] {new PlainValues().takeApart(result)}));
    } catch (IllegalArgumentException noForm) {
      // It is worked out again next time.
    }
  }

  private static String keyOf(Record question, String state) {
    String text = state + Json.of(new PlainValues().takeApart(question));
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  /** A cache that cannot be written costs only time. The least recently used files make room. */
  public void save() {
    if (!changed) {
      return;
    }
    try {
      ByteArrayOutputStream plain = new ByteArrayOutputStream();
      // The gzip form ends in a checksum, which shows any damage.
      try (DataOutputStream out =
          new DataOutputStream(
              new GZIPOutputStream(plain, 1 << 16) {
                {
                  def.setLevel(java.util.zip.Deflater.BEST_SPEED);
                }
              })) {
        out.writeInt(entries.size());
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
          out.writeUTF(entry.getKey());
          out.writeInt(entry.getValue().length);
          out.write(entry.getValue());
        }
      }
      byte[] nonce = new byte[NONCE_BYTES];
      new SecureRandom().nextBytes(nonce);
      Path folder = Files.createDirectories(requireNonNull(file.getParent()));
      Path draft = Files.write(folder.resolve(UUID.randomUUID().toString()), nonce);
      Files.write(
          draft,
          cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(plain.toByteArray()),
          StandardOpenOption.APPEND);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      changed = false;
      evict(folder);
    } catch (IOException | GeneralSecurityException e) {
      changed = false;
    }
  }

  private void read(byte[] compressed) throws IOException {
    DataInputStream in =
        new DataInputStream(
            new ByteArrayInputStream(
                new GZIPInputStream(new ByteArrayInputStream(compressed), 1 << 16).readAllBytes()));
    for (int count = in.readInt(); count > 0; count--) {
      String key = in.readUTF();
      byte[] entry = in.readNBytes(in.readInt());
      entries.put(key, entry);
      bytes.addAndGet(entry.length);
    }
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
    cipher.init(mode, new SecretKeySpec(secret, "AES"), new IvParameterSpec(nonce));
    return cipher;
  }

  private static void evict(Path folder) {
    Map<java.io.File, Long> used =
        Stream.of(requireNonNullElse(folder.toFile().listFiles(), new java.io.File[0]))
            .collect(Collectors.toMap(each -> each, java.io.File::lastModified));
    long total = 0;
    for (Map.Entry<java.io.File, Long> each :
        used.entrySet().stream()
            .sorted(Map.Entry.<java.io.File, Long>comparingByValue().reversed())
            .toList()) {
      total += each.getKey().length();
      if (total > MOST_BYTES) {
        each.getKey().delete();
      }
    }
  }
}
