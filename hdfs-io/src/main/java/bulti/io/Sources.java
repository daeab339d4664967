package bulti.io;

import bulti.core.function.Unary;
import bulti.core.plan.Source;
import org.apache.hadoop.conf.Configuration;

/** Makes sources. */
public final class Sources {
  private Sources() {}
  public static Source text(HadoopSetup hadoop, String paths, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source wholeTextFiles(HadoopSetup hadoop, String paths, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source binaryFiles(HadoopSetup hadoop, String paths, int minPartitions, Unary<FileHandle, ?> wrapper) { throw new UnsupportedOperationException(); }
  public static Source binaryRecords(HadoopSetup hadoop, String paths, int recordLength) { throw new UnsupportedOperationException(); }
  public static Source sequenceFile(HadoopSetup hadoop, String paths, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source objectFile(HadoopSetup hadoop, String paths, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source checkpoint(HadoopSetup hadoop, String folder) { throw new UnsupportedOperationException(); }
  public static Source oldApiFile(HadoopSetup hadoop, String paths, Class<?> format, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source oldApi(HadoopSetup hadoop, Configuration job, Class<?> format, int minPartitions) { throw new UnsupportedOperationException(); }
  public static Source newApiFile(HadoopSetup hadoop, Configuration job, String paths, Class<?> format) { throw new UnsupportedOperationException(); }
  public static Source newApi(HadoopSetup hadoop, Configuration job, Class<?> format) { throw new UnsupportedOperationException(); }
  public static Source withInputSplit(Source source) { throw new UnsupportedOperationException(); }
}
