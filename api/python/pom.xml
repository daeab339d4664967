<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bulti</groupId>
    <artifactId>bulti-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bulti-python</artifactId>
  <description>The pyspark package, its bridge to the driver, and its workers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-sql</artifactId>
    </dependency>
    <dependency>
      <groupId>net.razorvine</groupId>
      <artifactId>pickle</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/python</directory>
        <targetPath>python</targetPath>
        <excludes>
          <exclude>**/__pycache__/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
