<?xml version="1.0" encoding="UTF-8"?>
<!-- The jar by whose name and manifest Oozie recognizes a Spark sharelib. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>marker</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>oozie/marker</directory>
      <outputDirectory/>
    </fileSet>
  </fileSets>
</assembly>
