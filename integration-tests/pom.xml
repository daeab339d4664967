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

  <artifactId>bulti-integration-tests</artifactId>
  <description>Tests of the packaged product, on real processes and mini clusters.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-dist</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.bulti</groupId>
      <artifactId>bulti-spark-reference</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minikdc</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-reload4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- Programs that call spark-submit. Each runs in a JVM of its own. -->
          <execution>
            <id>callers</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/callers</outputDirectory>
              <stripVersion>true</stripVersion>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.oozie</groupId>
                  <artifactId>oozie-sharelib-spark</artifactId>
                  <version>5.2.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.oozie</groupId>
                  <artifactId>oozie-sharelib-oozie</artifactId>
                  <version>5.2.1</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.spark</groupId>
                  <artifactId>spark-launcher_2.13</artifactId>
                  <version>${spark.version}</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The embedded servers log a great deal. It lands in target/surefire-reports. -->
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <bulti.test.home>${project.basedir}/../dist/target/bulti</bulti.test.home>
            <bulti.test.version>${project.version}</bulti.test.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- These tests run what dist packages, so they wait for a phase after that one. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
