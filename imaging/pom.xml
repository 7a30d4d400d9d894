<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-imaging</artifactId>
  <description>Lazy graphs of image operations, run in tiles as fused kernels.</description>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
  </dependencies>
</project>
