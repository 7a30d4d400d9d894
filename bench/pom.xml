<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-bench</artifactId>
  <description>Benchmarks, each beside its peers in the same run.</description>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-imaging</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-stencil</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-fdfd</artifactId>
    </dependency>
  </dependencies>
</project>
