<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.bellvec</groupId>
  <artifactId>bellvec-parent</artifactId>
  <version>0.3.0</version>
  <packaging>pom</packaging>
  <name>bellvec</name>
  <description>Markov decision processes and provably efficient reinforcement learning on the Vector API</description>

  <modules>
    <module>simd</module>
    <module>core</module>
    <module>linear</module>
    <module>io</module>
    <module>language</module>
    <module>cli</module>
    <module>spark</module>
    <module>bench</module>
    <module>bom</module>
  </modules>

  <properties>
    <!-- A fixed date makes the JARs reproducible. -->
    <project.build.outputTimestamp>2026-12-29T00:00:00Z</project.build.outputTimestamp>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <vector.module>--add-modules=jdk.incubator.vector</vector.module>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -Xep:DefaultLocale:WARN -XepExcludedPaths:.*/generated-sources/.*</errorprone>
    <!-- -Dwarnings=-g lists all warnings of the checks, where -Werror stops at the first. -->
    <warnings>-Werror</warnings>
    <!-- Whether the solves in the tests go through the checker. The profile "checks" turns it on. -->
    <checker>false</checker>
    <!-- Those that no module-info.java exports to everyone. -->
    <internal.packages>org.bellvec.agents,org.bellvec.backup,org.bellvec.bandit,org.bellvec.graph,org.bellvec.io.binary,org.bellvec.io.bvec,org.bellvec.io.cassandra,org.bellvec.io.csv,org.bellvec.io.drn,org.bellvec.io.format,org.bellvec.io.npz,org.bellvec.io.prism,org.bellvec.io.registry,org.bellvec.io.source,org.bellvec.io.table,org.bellvec.io.umb,org.bellvec.language.check,org.bellvec.language.compile,org.bellvec.language.explore,org.bellvec.language.program,org.bellvec.language.syntax,org.bellvec.linear.control,org.bellvec.linear.elimination,org.bellvec.linear.factored,org.bellvec.linear.features,org.bellvec.linear.lsvi,org.bellvec.linear.offline,org.bellvec.linear.posterior,org.bellvec.linear.provider,org.bellvec.linear.regression,org.bellvec.numeric,org.bellvec.packed,org.bellvec.planning.budget,org.bellvec.planning.recipe,org.bellvec.planning.simulation,org.bellvec.planning.tree,org.bellvec.runtime,org.bellvec.solver.average,org.bellvec.solver.bound,org.bellvec.solver.budget,org.bellvec.solver.chain,org.bellvec.solver.chain.direct,org.bellvec.solver.chain.iterative,org.bellvec.solver.chain.krylov,org.bellvec.solver.chain.shortcut,org.bellvec.solver.discounted,org.bellvec.solver.driver,org.bellvec.solver.horizon,org.bellvec.solver.logit,org.bellvec.solver.occupancy,org.bellvec.solver.operator,org.bellvec.solver.reduction,org.bellvec.solver.robust,org.bellvec.solver.shortestpath,org.bellvec.solver.timed,org.bellvec.storage,org.bellvec.structured.batch,org.bellvec.structured.definition,org.bellvec.structured.elimination,org.bellvec.structured.events,org.bellvec.structured.expectation,org.bellvec.structured.lookup,org.bellvec.structured.model,org.bellvec.structured.survey,org.bellvec.structured.sweep,org.bellvec.structured.table,org.bellvec.structured.tensor,org.bellvec.tabular,org.bellvec.verify</internal.packages>
    <no.public.api>true</no.public.api>
    <no.baseline>${no.public.api}</no.baseline>
    <jackson.version>2.22.4</jackson.version>
    <jmh.version>1.37</jmh.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.bellvec</groupId>
        <artifactId>bellvec-simd</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bellvec</groupId>
        <artifactId>bellvec-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bellvec</groupId>
        <artifactId>bellvec-language</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bellvec</groupId>
        <artifactId>bellvec-linear</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bellvec</groupId>
        <artifactId>bellvec-io</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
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
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>-Xlint:all,-incubating,-processing,-module,-requires-automatic</arg>
              <!-- Each new shape of concatenation would otherwise generate classes while a command starts. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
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
            <!-- The serial collector leaves the other cores to the compiler, which shortens the tests. -->
            <argLine>${vector.module} --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -Xmn256m</argLine>
            <systemPropertyVariables>
              <bellvec.test.verify>${checker}</bellvec.test.verify>
            </systemPropertyVariables>
            <forkedProcessTimeoutInSeconds>1200</forkedProcessTimeoutInSeconds>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <id>libraries</id>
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
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>find-jdk-25</id>
      <activation>
        <jdk>(,25)</jdk>
      </activation>
      <build>
        <plugins>
          <!-- Later versions run the jar tool of Maven's own JDK, which cannot read a newer module-info.class. -->
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <version>3.1.0</version>
          </plugin>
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

    <!-- Sources, Javadoc and the archive. Maven itself must run on JDK 25, as scripts/release sees to. -->
    <profile>
      <id>release</id>
      <modules>
        <module>dist</module>
      </modules>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <skip>${no.public.api}</skip>
              <excludePackageNames>${internal.packages}</excludePackageNames>
              <!-- Members have a comment, but not a tag for each parameter. -->
              <doclint>all,-missing</doclint>
              <failOnWarnings>true</failOnWarnings>
              <quiet>true</quiet>
              <notimestamp>true</notimestamp>
              <locale>en</locale>
              <bottom>bellvec ${project.version}</bottom>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalOptions>--no-fonts</additionalOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Compares the public surface with the JARs in -Dbaseline=FOLDER, which .ci/build-baseline builds. -->
    <profile>
      <id>api</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <skip>${no.baseline}</skip>
              <oldVersion>
                <file>
                  <path>${baseline}/${project.artifactId}.jar</path>
                </file>
              </oldVersion>
              <parameter>
                <onlyModified>true</onlyModified>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <!-- A release may have had other packages of the solver. Shock was package-private, so no program could name its records. -->
                <excludes>${internal.packages},org.bellvec.solver,org.bellvec.structured.Shock</excludes>
                <!-- A default method is how an interface grows. -->
                <overrideCompatibilityChangeParameters>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_NEW_DEFAULT</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                  </overrideCompatibilityChangeParameter>
                </overrideCompatibilityChangeParameters>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <phase>verify</phase>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Format, lint and null checks. Maven itself must run on JDK 25; .mvn/jvm.config opens the compiler to them. -->
    <profile>
      <id>checks</id>
      <properties>
        <checker>true</checker>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/**/*.java</include>
                  <include>.ci/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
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
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>${warnings}</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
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
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.bellvec -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Repeats the tests tagged "kernels" on other kernels than the widest. -->
    <profile>
      <id>widths</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>two-lanes</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>${vector.module} -XX:MaxVectorSize=16 -Dbellvec.test.lanes=2</argLine>
                </configuration>
              </execution>
              <execution>
                <id>no-vector-module</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>-Dbellvec.test.lanes=none</argLine>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The same, for settings that only x86 has. -->
    <profile>
      <id>x86-widths</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>four-lanes</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>${vector.module} -XX:UseAVX=2 -Dbellvec.test.lanes=4</argLine>
                </configuration>
              </execution>
              <execution>
                <id>no-fma</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>${vector.module} -XX:-UseFMA -Dbellvec.test.lanes=widest</argLine>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
