<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.harrow</groupId>
    <artifactId>harrow</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>launcher</artifactId>
  <description>Boots Felix, hands over the command line and assembles the distribution</description>

  <properties>
    <distribution>${project.build.directory}/harrow</distribution>
    <tarball.skip>false</tarball.skip>
    <maven.build.timestamp.format>yyyy-MM-dd'T'HH:mm:ss.SSSX</maven.build.timestamp.format>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.framework</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>runtime</scope>
    </dependency>

    <!-- The bundles of the distribution. The library bundles that they depend on come with them. -->
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.scr</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.util.promise</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.util.function</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>core.api</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>core.engine</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>core.deploy</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>core.commands</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>lib.httpclient</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>processors.fetch</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>processors.extract</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>processors.browser</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>processors.write</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>rules.standard</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>seeds.text</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>seeds.jdbc</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>shell</artifactId>
      <scope>runtime</scope>
    </dependency>

    <!-- For plug-in projects, which build against the distribution's kit folder. -->
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>testkit</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/assembly/distribution.xml</descriptor>
              </descriptors>
              <finalName>harrow</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <!-- A jar left from an earlier build would be started with the others. -->
          <execution>
            <id>clear</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${distribution}"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>tarball</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${tarball.skip}</skip>
              <target>
                <tar destfile="${distribution}-${project.version}.tar.gz" compression="gzip" longfile="posix">
                  <tarfileset dir="${distribution}" prefix="harrow-${project.version}" includes="bin/*" filemode="755"/>
                  <tarfileset dir="${distribution}" prefix="harrow-${project.version}" excludes="bin/*"/>
                </tar>
              </target>
            </configuration>
          </execution>
          <!-- Tells the source tree's harrow script that the distribution is whole, and how old it is. -->
          <execution>
            <id>stamp</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <touch file="${distribution}/lib/built" datetime="${maven.build.timestamp}" pattern="${maven.build.timestamp.format}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
