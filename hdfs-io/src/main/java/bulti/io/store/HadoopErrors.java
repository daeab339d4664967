package bulti.io.store;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.InvalidInputException;

/**
 * The exceptions that programs catch, in a class of their own so that they load only on failure.
 */
public final class HadoopErrors {
  private HadoopErrors() {}

  public static IOException outputExists(String folder) {
    return new FileAlreadyExistsException(
        "Output directory "
            + folder
            + " already exists. Remove it, save to another path, or set"
            + " spark.bulti.output.overwrite=true.");
  }

  public static IOException invalidInput(List<IOException> problems, boolean newApi) {
    return newApi
        ? new org.apache.hadoop.mapreduce.lib.input.InvalidInputException(problems)
        : new InvalidInputException(problems);
  }

  static IOException checksum(String message, long position) {
    return new ChecksumException(message, position);
  }

  public static boolean isInvalidInput(IOException failure) {
    return failure instanceof InvalidInputException
        || failure instanceof org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
  }
}
