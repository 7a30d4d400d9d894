<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-icd</artifactId>
  <description>Clove as a system OpenCL platform, for programs in any language.</description>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-formats</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jocl</groupId>
      <artifactId>jocl</artifactId>
      <version>2.0.6</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
