<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-archive</artifactId>
  <packaging>pom</packaging>
  <description>The clove command, with its launchers and manual, as a .tar.gz and a .zip.</description>

  <properties>
    <archive.java>${java.home}/bin/java</archive.java>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>clove-${project.version}</finalName>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>completion</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${archive.java}</executable>
              <arguments>
                <argument>--enable-native-access=ALL-UNNAMED</argument>
                <argument>-cp</argument>
                <classpath/>
                <argument>dev.clove.cli.Main</argument>
                <argument>completion</argument>
              </arguments>
              <outputFile>${project.build.directory}/completion.bash</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A bare name is looked up in the toolchain. -->
    <profile>
      <id>toolchain</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <properties>
        <archive.java>java</archive.java>
      </properties>
    </profile>
    <!-- Adds the jar for `clove spark`, without Spark itself. -->
    <profile>
      <id>spark</id>
      <dependencies>
        <dependency>
          <groupId>dev.clove</groupId>
          <artifactId>clove-spark</artifactId>
          <version>${project.version}</version>
          <classifier>all</classifier>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
