<?xml version="1.0" encoding="UTF-8"?>
<!-- The installed layout, under one folder, without what a first run has prepared. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <fileSets>
    <fileSet>
      <directory>target/assay</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>cache/**</exclude>
        <exclude>bin/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>target/assay/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
