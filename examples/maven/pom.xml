<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that uses Clove. Copy this folder anywhere, and keep the libraries that you need. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>tour</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-bom</artifactId>
        <version>0.1.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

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
      <groupId>dev.clove</groupId>
      <artifactId>clove-stencil</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-imaging</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-fdfd</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-icd</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <!-- Without a module-info.java, native access is for ALL-UNNAMED. -->
          <argLine>--add-modules jdk.incubator.vector --enable-native-access=dev.clove.core</argLine>
        </configuration>
      </plugin>
      <!-- Gathers the libraries in target/dependency. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
