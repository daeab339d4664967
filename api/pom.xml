<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bulti</groupId>
    <artifactId>bulti-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bulti-api</artifactId>
  <description>Spark's Java RDD API. The one artifact that an application compiles and tests against.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-hdfs-io</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-driver</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Renames JavaSparkContext's union$$bridge methods, which differ only in their result. -->
        <groupId>org.jboss.bridger</groupId>
        <artifactId>bridger</artifactId>
        <version>1.6.Final</version>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>transform</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/JavaSparkContext.class</include>
              </includes>
            </configuration>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>org.ow2.asm</groupId>
            <artifactId>asm</artifactId>
            <version>9.9.1</version>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
