<?xml version="1.0" encoding="UTF-8"?>
<!-- No module of the build: the benchmark resolves this when it first runs Heritrix. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.harrow</groupId>
  <artifactId>bench-heritrix</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.sleepycat</groupId>
        <artifactId>je</artifactId>
        <version>18.3.12</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.archive.heritrix</groupId>
      <artifactId>heritrix-engine</artifactId>
      <version>3.13.0</version>
      <exclusions>
        <!-- Native code for HTTP/3, which the stock job does not use. -->
        <exclusion>
          <groupId>org.eclipse.jetty.quic</groupId>
          <artifactId>jetty-quic-quiche-foreign</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
