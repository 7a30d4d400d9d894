<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would pass on to users. -->
  <groupId>dev.clove</groupId>
  <artifactId>clove-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The versions of Clove's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-formats</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-stencil</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-imaging</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-fdfd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-icd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-bench</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-compiler</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Maven looks up the prefix of `spotless:apply` in every module, this one too. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
