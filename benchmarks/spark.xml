<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies Apache Spark into target/spark. It has no parent, so Spark keeps its own libraries' versions. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.bulti</groupId>
  <artifactId>spark-to-compare-with</artifactId>
  <version>4.2.1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>dependency:copy-dependencies</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <outputDirectory>${project.build.directory}/spark</outputDirectory>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
