package bulti.core.module;

import org.jspecify.annotations.Nullable;

/** The libraries that a job may leave out because Spark 4.2 has them, but that Bulti lacks. */
final class ProvidedLibraries {
  /** A prefix of class names, and the artifact with those classes. The first match counts. */
  private static final String TABLE =
      """
      com.fasterxml.jackson.dataformat.yaml. com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.21.2
      com.fasterxml.jackson.datatype.jsr310. com.fasterxml.jackson.datatype:jackson-datatype-jsr310:2.21.2
      com.fasterxml.jackson.module.scala. com.fasterxml.jackson.module:jackson-module-scala_2.13:2.21.2
      com.google.crypto.tink. com.google.crypto.tink:tink:1.20.0
      com.google.flatbuffers. com.google.flatbuffers:flatbuffers-java:25.2.10
      com.ibm.icu. com.ibm.icu:icu4j:78.3
      com.thoughtworks.paranamer. com.thoughtworks.paranamer:paranamer:2.8.3
      com.twitter.chill. com.twitter:chill_2.13:0.10.0
      io.jsonwebtoken. io.jsonwebtoken:jjwt-impl:0.13.0,io.jsonwebtoken:jjwt-jackson:0.13.0
      io.netty. io.netty:netty-all:4.2.13.Final
      jakarta.annotation. jakarta.annotation:jakarta.annotation-api:2.1.1
      jakarta.inject. jakarta.inject:jakarta.inject-api:2.0.1
      jakarta.servlet. jakarta.servlet:jakarta.servlet-api:6.0.0
      jakarta.validation. jakarta.validation:jakarta.validation-api:3.0.2
      jakarta.ws.rs. jakarta.ws.rs:jakarta.ws.rs-api:3.1.0
      javassist. org.javassist:javassist:3.30.2-GA
      javax.servlet. javax.servlet:javax.servlet-api:4.0.1
      org.apache.arrow. org.apache.arrow:arrow-vector:19.0.0,org.apache.arrow:arrow-memory-netty:19.0.0
      org.apache.avro.ipc. org.apache.avro:avro-ipc:1.12.1
      org.apache.commons.crypto. org.apache.commons:commons-crypto:1.1.0
      org.apache.curator. org.apache.curator:curator-recipes:5.9.0
      org.apache.datasketches. org.apache.datasketches:datasketches-java:6.2.0
      org.apache.hadoop.hive.ql.exec.vector. org.apache.hive:hive-storage-api:2.8.1
      org.apache.hadoop.shaded. org.apache.hadoop:hadoop-client-runtime:3.5.0
      org.apache.ivy. org.apache.ivy:ivy:2.5.3
      org.apache.jute. org.apache.zookeeper:zookeeper:3.9.5
      org.apache.orc. org.apache.orc:orc-mapreduce:2.3.0
      org.apache.oro. oro:oro:2.0.8
      org.apache.xbean.asm9. org.apache.xbean:xbean-asm9-shaded:4.30
      org.apache.zookeeper. org.apache.zookeeper:zookeeper:3.9.5
      org.codehaus.commons.compiler. org.codehaus.janino:janino:3.1.9
      org.codehaus.janino. org.codehaus.janino:janino:3.1.9
      org.fusesource.leveldbjni. org.fusesource.leveldbjni:leveldbjni-all:1.8
      org.glassfish.hk2. org.glassfish.jersey.inject:jersey-hk2:3.1.11
      org.glassfish.jersey. org.glassfish.jersey.core:jersey-server:3.1.11
      org.iq80.leveldb. org.fusesource.leveldbjni:leveldbjni-all:1.8
      org.json4s. org.json4s:json4s-jackson_2.13:4.0.7
      org.rocksdb. org.rocksdb:rocksdbjni:9.8.4
      org.threeten.extra. org.threeten:threeten-extra:1.8.0
      org.yaml.snakeyaml. org.yaml:snakeyaml:2.5
      py4j. net.sf.py4j:py4j:0.10.9.9
      scala.collection.parallel. org.scala-lang.modules:scala-parallel-collections_2.13:1.2.0
      scala.tools. org.scala-lang:scala-compiler:2.13.18
      scala.util.parsing. org.scala-lang.modules:scala-parser-combinators_2.13:2.4.0
      scala.xml. org.scala-lang.modules:scala-xml_2.13:2.4.0
      """;

  private ProvidedLibraries() {}

  /** What to give {@code --packages} for this class, if it is of one of them. */
  static @Nullable String coordinatesOf(String className) {
    for (String row : TABLE.lines().toList()) {
      int gap = row.indexOf(' ');
      if (className.startsWith(row.substring(0, gap))) {
        return row.substring(gap + 1);
      }
    }
    return null;
  }
}
