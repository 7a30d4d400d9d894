<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.clove</groupId>
  <artifactId>clove</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Clove</name>
  <description>OpenCL for Java that runs anywhere, with or without a driver.</description>

  <modules>
    <module>compiler</module>
    <module>formats</module>
    <module>core</module>
    <module>stencil</module>
    <module>imaging</module>
    <module>fdfd</module>
    <module>bench</module>
    <module>cli</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <!-- Outside test material. Tests that need it are skipped where it is absent. -->
    <clove.shared>${project.basedir}/../../shared</clove.shared>
    <!-- More options for the tests' JVM, such as -XX:UseAVX=2. -->
    <argLine></argLine>
    <!--
      ArrayRecordComponent: records here carry large arrays that are never compared or copied.
      ReferenceEquality: IR nodes, labels and variables are compared by identity on purpose.
      EnumOrdinal: enums are ranked by their order, and index tables that never leave the process.
      ImmutableEnumChecker: it cannot see that a record or List.of(...) in an enum is immutable.
      JavaLangClash, SameNameButDifferent: cases of sealed types take the domain's names (Void, Float).
    -->
    <errorprone.options>-Xep:ArrayRecordComponent:OFF -Xep:ReferenceEquality:OFF -Xep:EnumOrdinal:OFF -Xep:ImmutableEnumChecker:OFF -Xep:JavaLangClash:OFF -Xep:SameNameButDifferent:OFF</errorprone.options>
    <tests.left.out>slow</tests.left.out>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-compiler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-formats</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-imaging</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-bench</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-stencil</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.clove</groupId>
        <artifactId>clove-fdfd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-text</artifactId>
        <version>1.15.0</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <argLine>--add-modules jdk.incubator.vector --enable-native-access=ALL-UNNAMED @{argLine}</argLine>
          <excludedGroups>${tests.left.out}</excludedGroups>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <systemPropertyVariables>
            <clove.shared>${clove.shared}</clove.shared>
            <java.awt.headless>true</java.awt.headless>
            <jqwik.database>${project.build.directory}/jqwik-database</jqwik.database>
            <jqwik.reporting.onlyfailures>true</jqwik.reporting.onlyfailures>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Also runs the tests that are tagged as slow. -->
    <profile>
      <id>slow</id>
      <properties>
        <tests.left.out>nothing</tests.left.out>
      </properties>
    </profile>
    <!-- What ./clove builds. It has a folder of its own, so that unchecked classes never pass for checked ones. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
        <spotless.skip>true</spotless.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/launcher</directory>
      </build>
    </profile>

    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <!-- The Vector API is incubating, and javac would say so at every build. -->
                <arg>-Xlint:all,-incubating</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- For a forked javac; .mvn/jvm.config does the same for Maven's own. -->
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.50.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.clove -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=dev.clove</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Maven itself runs on an older Java: compile and test on an installed JDK 25. -->
    <profile>
      <id>toolchain</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-toolchains-plugin</artifactId>
            <version>3.3.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>select-jdk-toolchain</goal>
                </goals>
                <configuration>
                  <version>[25,)</version>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Spotless ignores toolchains, so it runs only when Maven's own Java can parse the sources. -->
    <profile>
      <id>format</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>examples/**/*.java</include>
                </includes>
                <googleJavaFormat>
                  <version>1.35.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
