<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>{{name}}</artifactId>
  <version>1.0.0</version>

  <properties>
    <!-- The Harrow to build against. On another machine: mvn package -Dharrow.home=/opt/harrow -->
    <harrow.home>{{home}}</harrow.home>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>core.api</artifactId>
      <version>%{project.version}</version>
      <scope>system</scope>
      <systemPath>${harrow.home}/kit/core.api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.harrow</groupId>
      <artifactId>testkit</artifactId>
      <version>%{project.version}</version>
      <scope>system</scope>
      <systemPath>${harrow.home}/kit/testkit.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>%{jsoup.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
      <version>%{icu4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>%{junit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- Without a version in its name, each new jar replaces the last one in the plug-ins folder. -->
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>%{bnd.version}</version>
        <extensions>true</extensions>
        <executions>
          <execution>
            <id>jar</id>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: ${project.groupId}.${project.artifactId}
            Import-Package: !org.jspecify.*, *
          ]]></bnd>
        </configuration>
      </plugin>
      <!-- Finds a JDK 25 when Maven itself runs on an older one. -->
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
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
      </plugin>
    </plugins>
  </build>
</project>
