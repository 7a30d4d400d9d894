<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-stencil</artifactId>
  <description>A stencil compiler: formulas on grids to kernels that run near the memory limit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-formats</artifactId>
    </dependency>
  </dependencies>
</project>
