package bulti.benchmarks.jobs;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;

/** The seeded files that jobs read. All but one are text. */
public enum TextData {
  PROSE(1_200_000),
  KEYED_LINES(2_000_000),
  LINKS(1_200_000),
  PRODUCTS(TextData.PRODUCT_COUNT),
  SALES(5_000_000),
  VIEWS(6_000_000),
  POINTS(3_000_000),
  ORDERS_CSV(4_000_000),
  ORDERS_JSON(3_000_000),
  ORDERS_PARQUET(12_000_000);

  static final int KEY_LENGTH = 10;
  static final int PRODUCT_COUNT = 600_000;

  private final int lines;

  TextData(int lines) {
    this.lines = lines;
  }

  /** The files that the job reads, which are written unless the folder has them. */
  public static List<Path> prepare(Workload job, Path folder, double scale) throws IOException {
    if (job == Workload.SECOND_ROUND) {
      List<Path> all = new ArrayList<>();
      for (Workload part : JobMix.JOBS) {
        all.addAll(prepare(part, folder, scale * JobMix.SHARE));
      }
      return all;
    }
    List<TextData> files =
        switch (job) {
          case WORD_COUNT, SCALA_WORD_COUNT -> List.of(PROSE);
          case SORT, SCALA_SORT -> List.of(KEYED_LINES);
          case PAGE_RANK, SCALA_PAGE_RANK -> List.of(LINKS);
          case JOIN, SCALA_JOIN -> List.of(PRODUCTS, SALES);
          case SESSIONS, SCALA_SESSIONS -> List.of(VIEWS);
          case K_MEANS, SCALA_K_MEANS -> List.of(POINTS);
          case READ_TEXT -> List.of(SALES);
          case READ_CSV -> List.of(ORDERS_CSV);
          case READ_JSON -> List.of(ORDERS_JSON);
          case READ_PARQUET, TABLE_GROUP_BY -> List.of(ORDERS_PARQUET);
          case TABLE_JOIN -> List.of(ORDERS_PARQUET, PRODUCTS);
          default -> List.of();
        };
    for (TextData file : files) {
      if (!Files.exists(file.in(folder, scale))) {
        file.write(folder, scale);
      }
    }
    return files.stream().map(file -> file.in(folder, scale)).toList();
  }

  static int scaled(int count, double scale) {
    return (int) Math.max(16, count * scale);
  }

  /** A number below {@code bound}, the small ones as much more common as words are. */
  static int popular(int bound, SplittableRandom random) {
    return (int) StrictMath.exp(random.nextDouble() * StrictMath.log(bound)) - 1;
  }

  /** Another word for each number, and a longer one for a larger number. */
  static String word(int number) {
    StringBuilder word = new StringBuilder();
    for (int rest = number + 1; rest > 0; rest /= 80) {
      word.append("bcdfghklmnprstvw".charAt(rest % 16)).append("aeiou".charAt(rest % 80 / 16));
    }
    return word.toString();
  }

  /** Tells the size, so that one folder can hold a file at several scales. */
  String fileName(double scale) {
    return name().toLowerCase(Locale.ROOT)
        + "-"
        + scaled(lines, scale)
        + (this == ORDERS_PARQUET ? ".parquet" : ".txt");
  }

  private Path in(Path folder, double scale) {
    return folder.resolve(fileName(scale));
  }

  private void write(Path folder, double scale) throws IOException {
    Path unfinished = Files.createDirectories(folder).resolve(UUID.randomUUID() + ".part");
    SplittableRandom random = new SplittableRandom(name().hashCode());
    int count = scaled(lines, scale);
    if (this == ORDERS_PARQUET) {
      Order.writeParquet(unfinished, count, scaled(PRODUCT_COUNT, scale), random);
    } else {
      writeLines(unfinished, count, scale, random);
    }
    Files.move(unfinished, in(folder, scale));
  }

  private void writeLines(Path file, int count, double scale, SplittableRandom random)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      StringBuilder line = new StringBuilder();
      for (int number = 0; number < count; number++) {
        line.setLength(0);
        compose(line, number, count, scale, random);
        out.append(line).append('\n');
      }
    }
  }

  private void compose(
      StringBuilder line, int number, int count, double scale, SplittableRandom random) {
    switch (this) {
      case PROSE -> {
        for (int i = 0; i < 12; i++) {
          line.append(i == 0 ? "" : " ").append(word(popular(count, random)));
        }
      }
      case KEYED_LINES -> {
        for (int i = 0; i < KEY_LENGTH; i++) {
          line.append((char) random.nextInt('!', '~'));
        }
        line.append(' ')
            .append(Long.toHexString(random.nextLong() | Long.MIN_VALUE).repeat(5))
            .append(number);
      }
      case LINKS ->
          line.append(random.nextInt(count / 8)).append(' ').append(popular(count / 8, random));
      case PRODUCTS ->
          line.append(number)
              .append(',')
              .append(word(number))
              .append(',')
              .append(word(random.nextInt(200)))
              .append(',')
              .append(random.nextInt(50, 20_000));
      case SALES ->
          line.append(random.nextInt(scaled(PRODUCTS.lines, scale)))
              .append(',')
              .append(word(random.nextInt(5000)))
              .append(',')
              .append(random.nextInt(1, 10));
      case VIEWS ->
          line.append("user")
              .append(random.nextInt(count / 16))
              .append(',')
              .append(random.nextInt(86_400))
              .append(",/")
              .append(word(popular(10_000, random)));
      case ORDERS_CSV ->
          line.append(
              number == 0
                  ? Order.HEADER
                  : Order.random(number, scaled(PRODUCT_COUNT, scale), random).csv());
      case ORDERS_JSON ->
          line.append(Order.random(number, scaled(PRODUCT_COUNT, scale), random).json());
      case ORDERS_PARQUET -> throw new IllegalStateException("Parquet has no lines.");
      case POINTS -> {
        int cluster = random.nextInt(ClassicJobs.CLUSTERS);
        for (int axis = 0; axis < ClassicJobs.AXES; axis++) {
          line.append(axis == 0 ? "" : " ")
              .append((Digests.mix(cluster, axis) & 1023) + random.nextInt(300));
        }
      }
    }
  }
}
