package dev.assay.profile.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ObjectArrays;
import dev.assay.source.feed.CellBlock;
import dev.assay.source.feed.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Different texts as UTF-8, each with a code that counts from 0. It makes no object for a text, and
 * is for one thread while it grows.
 */
public final class TextDictionary {
  /** The code of NULL. */
  public static final int NULL = -1;

  private static final int MOST_SLOTS_AT_HAND = 1 << 14;
  private static final long MIXER = 0x9e3779b97f4a7c15L;
  private static final int LARGEST_PAGE = 1 << 20;
  private static final int BYTES_AN_ENTRY = 48;

  /** A text of under eight bytes is its own key. A longer one's is a hash, and is negative. */
  private long[] keys = new long[16];

  private int[] codes = new int[16];
  private int shift = Long.SIZE - 4;

  private byte[][] pages = {new byte[128]};
  private int used;

  /** For each code, its page in the high half and its start in the low. */
  private long[] places = new long[8];

  private int[] lengths = new int[8];
  private int size;
  private long bytes;

  /** Of no use but to keep the compiler from dropping {@link #fetchSlots}. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  public int size() {
    return size;
  }

  /** About how much memory it takes. */
  public long memory() {
    return bytes + (long) size * BYTES_AN_ENTRY;
  }

  /** The code of a text, which has {@link Words#SPARE} bytes after it. */
  public int add(byte[] text, int start, int length) {
    return add(keyOf(text, start, length), text, start, length);
  }

  public int add(byte[] text) {
    return add(Arrays.copyOf(text, text.length + Words.SPARE), 0, text.length);
  }

  public boolean contains(byte[] text, int start, int length) {
    return keys[find(keyOf(text, start, length), text, start, length)] != 0;
  }

  /** Writes the codes of a block's column, whose first cell is given, from a place in an array. */
  public void addAll(CellBlock block, int first, int[] into, int from) {
    byte[] text = block.bytes();
    int[] starts = block.starts();
    int[] cellLengths = block.lengths();
    int width = block.width();
    long[] ofRows = block.spare();
    int rows = block.rows();
    for (int row = 0, cell = first; row < rows; row++, cell += width) {
      int length = cellLengths[cell];
      ofRows[row] = length == CellBlock.NULL ? 0 : keyOf(text, starts[cell], length);
    }
    fetchSlots(ofRows, rows);
    for (int row = 0, cell = first; row < rows; row++, cell += width) {
      long key = ofRows[row];
      int slot = firstSlot(key);
      into[from + row] =
          key > 0 && keys[slot] == key
              ? codes[slot]
              : key == 0 ? NULL : add(key, text, starts[cell], cellLengths[cell]);
    }
  }

  /**
   * Memory gives many slots of a large table at once, where one by one each would be waited for.
   */
  private void fetchSlots(long[] wanted, int count) {
    long sum = 0;
    for (int i = 0; i < count && keys.length > MOST_SLOTS_AT_HAND; i++) {
      int slot = firstSlot(wanted[i]);
      sum += keys[slot] + codes[slot];
    }
    fetched += sum;
  }

  private int add(long key, byte[] text, int start, int length) {
    int slot = find(key, text, start, length);
    if (keys[slot] != 0) {
      return codes[slot];
    }
    keys[slot] = key;
    codes[slot] = size;
    append(copy(text, start, length), length);
    if (isCrowdedBy(size, keys.length)) {
      makeRoomFor(size * 3);
    }
    return size - 1;
  }

  /** Takes in others' texts without copying them, and gives for each the new code of each code. */
  public List<int[]> absorb(List<TextDictionary> others) {
    List<int[]> renamed = new ArrayList<>();
    for (TextDictionary other : others) {
      int[] own = findAll(other);
      int known = size;
      appendUnknown(other, own);
      renamed.add(own);
      if (renamed.size() < others.size()) {
        makeRoomFor(size);
        enter(other.keys, other.codes, code -> own[code] < known ? NULL : own[code]);
      }
    }
    seal();
    return renamed;
  }

  /** In the order of the slots, both tables are walked from one end to the other. */
  private int[] findAll(TextDictionary other) {
    int[] found = new int[other.size];
    Arrays.fill(found, NULL);
    for (int from = 0; from < other.keys.length; from++) {
      long key = other.keys[from];
      if (key != 0 && keys[slotOf(key)] == key) {
        int code = other.codes[from];
        int slot = find(key, other.page(code), other.start(code), other.lengths[code]);
        found[code] = keys[slot] == 0 ? NULL : codes[slot];
      }
    }
    return found;
  }

  private void appendUnknown(TextDictionary other, int[] own) {
    long firstPage = (long) pages.length << Integer.SIZE;
    pages = ObjectArrays.concat(pages, other.pages, byte[].class);
    growTo(size + other.size);
    for (int code = 0; code < own.length; code++) {
      if (own[code] == NULL) {
        own[code] = size;
        append(other.places[code] + firstPage, other.lengths[code]);
      }
    }
  }

  /** Frees what only adding needs. */
  public void seal() {
    keys = new long[0];
    codes = new int[0];
  }

  /** The array that holds a text, with {@link Words#SPARE} bytes after it. */
  public byte[] page(int code) {
    return pages[(int) (places[code] >>> Integer.SIZE)];
  }

  public int start(int code) {
    return (int) places[code];
  }

  public int length(int code) {
    return lengths[code];
  }

  public byte[] utf8(int code) {
    return Arrays.copyOfRange(page(code), start(code), start(code) + lengths[code]);
  }

  public String text(int code) {
    return new String(page(code), start(code), lengths[code], UTF_8);
  }

  /** In the order of code points, which is that of their bytes. */
  int compare(int first, int second) {
    byte[] one = page(first);
    byte[] other = page(second);
    int shared = Math.min(lengths[first], lengths[second]);
    int same = Words.sameBytes(one, start(first), other, start(second), shared);
    return same == shared
        ? lengths[first] - lengths[second]
        : (one[start(first) + same] & 0xff) - (other[start(second) + same] & 0xff);
  }

  static long keyOf(byte[] text, int start, int length) {
    if (length < Long.BYTES) {
      return Words.first(length, Words.at(text, start)) | (length + 1L) << 56;
    }
    int last = start + length - Long.BYTES;
    long hash = length;
    for (; start < last; start += Long.BYTES) {
      hash = (hash ^ Words.at(text, start)) * MIXER;
      hash ^= hash >>> 29;
    }
    hash = (hash ^ Words.at(text, last)) * MIXER;
    return (hash ^ hash >>> 29) | Long.MIN_VALUE;
  }

  private int firstSlot(long key) {
    return (int) ((key * MIXER) >>> shift);
  }

  /** The first slot for a key that has it, or is free. */
  private int slotOf(long key) {
    int slot = firstSlot(key);
    while (keys[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  /** The slot that has this text, or else the free one for it. */
  private int find(long key, byte[] text, int start, int length) {
    int slot = firstSlot(key);
    while (keys[slot] != 0
        && (keys[slot] != key || (key < 0 && !holds(codes[slot], text, start, length)))) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private boolean holds(int code, byte[] text, int start, int length) {
    return lengths[code] == length
        && Words.sameBytes(page(code), start(code), text, start, length) == length;
  }

  private long copy(byte[] text, int start, int length) {
    byte[] page = pages[pages.length - 1];
    if (used + length + Words.SPARE > page.length) {
      page = new byte[Math.max(length + Words.SPARE, Math.min(LARGEST_PAGE, page.length * 4))];
      pages = ObjectArrays.concat(pages, page);
      used = 0;
    }
    System.arraycopy(text, start, page, used, length);
    used += length;
    bytes += length;
    return (long) (pages.length - 1) << Integer.SIZE | (used - length);
  }

  private void append(long place, int length) {
    if (size == places.length) {
      growTo(size * 2);
    }
    places[size] = place;
    lengths[size++] = length;
  }

  private void growTo(int texts) {
    if (places.length < texts) {
      places = Arrays.copyOf(places, texts);
      lengths = Arrays.copyOf(lengths, texts);
    }
  }

  /** A small table is kept sparse, so that most texts are in the first slot that is tried. */
  private static boolean isCrowdedBy(int texts, int slots) {
    return texts > (slots <= 1 << 12 ? slots / 4 : slots / 4 * 3);
  }

  private void makeRoomFor(int texts) {
    int slots = keys.length;
    while (isCrowdedBy(texts, slots)) {
      slots *= 2;
    }
    if (slots > keys.length) {
      long[] oldKeys = keys;
      int[] oldCodes = codes;
      keys = new long[slots];
      codes = new int[slots];
      shift = Long.numberOfLeadingZeros(slots) + 1;
      enter(oldKeys, oldCodes, code -> code);
    }
  }

  /** Gives a slot to each entry of a table whose new code is not NULL. */
  private void enter(long[] otherKeys, int[] otherCodes, IntUnaryOperator renaming) {
    for (int from = 0; from < otherKeys.length; from++) {
      int code = otherKeys[from] == 0 ? NULL : renaming.applyAsInt(otherCodes[from]);
      if (code != NULL) {
        int slot = firstSlot(otherKeys[from]);
        while (keys[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = otherKeys[from];
        codes[slot] = code;
      }
    }
  }
}
