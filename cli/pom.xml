<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.clove</groupId>
    <artifactId>clove</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>clove-cli</artifactId>
  <description>The clove command.</description>

  <properties>
    <!-- It offers users no API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-bench</artifactId>
    </dependency>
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
    <dependency>
      <groupId>dev.clove</groupId>
      <artifactId>clove-icd</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>3.3.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Gathers the jars that ./clove runs. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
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
                  <outputDirectory>${project.build.directory}/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
