<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-compiler</artifactId>
  <description>OpenCL C text to typed IR.</description>

  <properties>
    <!-- It offers users no API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>
</project>
