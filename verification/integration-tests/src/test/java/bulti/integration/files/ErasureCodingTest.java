package bulti.integration.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ErasureCodingTest {
  private static final String POLICY = "XOR-2-1-1024k";

  @Test
  void aFileOutlastsOneDataNodeAndIsNotSkippedAsCorruptWithoutTwo(@TempDir File folder)
      throws IOException {
    List<String> lines = IntStream.range(0, 300_000).mapToObj(number -> "line " + number).toList();
    SparkConf settings = new SparkConf().set("spark.files.ignoreCorruptFiles", "true");
    try (MiniDFSCluster cluster =
            new MiniDFSCluster.Builder(new HdfsConfiguration(), folder).numDataNodes(3).build();
        JavaSparkContext sc = new JavaSparkContext("local[2]", "erasure coding", settings)) {
      DistributedFileSystem hdfs = cluster.getFileSystem();
      Path file = hdfs.makeQualified(new Path("/striped"));
      hdfs.enableErasureCodingPolicy(POLICY);
      try (OutputStream out = hdfs.createFile(file).ecPolicyName(POLICY).build()) {
        out.write(String.join("\n", lines).getBytes(UTF_8));
      }
      String path = file.toString();
      List<JavaRDD<String>> readers =
          List.of(
              sc.textFile(path, 3),
              sc.wholeTextFiles(path).flatMap(pair -> pair._2().lines().iterator()),
              sc.hadoopFile(path, TextInputFormat.class, LongWritable.class, Text.class, 3)
                  .map(pair -> pair._2().toString()));
      // The first two hold the data, and the third its parity.
      DatanodeInfo[] holders =
          hdfs.getClient().getLocatedBlocks("/striped", 0).get(0).getLocations();

      cluster.stopDataNode(holders[0].getXferAddr());
      for (JavaRDD<String> reader : readers) {
        assertThat(reader.collect()).isEqualTo(lines);
      }

      cluster.stopDataNode(holders[1].getXferAddr());
      for (JavaRDD<String> reader : readers) {
        assertThatThrownBy(reader::count).hasMessageContainingAll(path, "file system failed");
      }
    }
  }
}
