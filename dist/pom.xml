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

  <artifactId>bulti-dist</artifactId>
  <packaging>pom</packaging>
  <description>The installed layout and its tarball.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-submit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-shell</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-ui</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-examples</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <descriptors>
            <descriptor>layout.xml</descriptor>
          </descriptors>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
        </configuration>
        <executions>
          <execution>
            <id>folder</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>bulti</finalName>
              <formats>
                <format>dir</format>
              </formats>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
