<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>distribution</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>src/main/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/main/dist/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>LICENSE*</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <!-- The class path. SLF4J is here because it finds its provider with ServiceLoader. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>org.harrow:launcher</include>
        <include>org.apache.felix:org.apache.felix.framework</include>
        <include>org.slf4j:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>bundles</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>org.apache.felix:org.apache.felix.framework</exclude>
        <exclude>org.slf4j:*</exclude>
        <!-- Inside lib.httpclient. -->
        <exclude>org.apache.httpcomponents.*:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
