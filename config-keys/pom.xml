<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.queueautoscale</groupId>
    <artifactId>queue-autoscale-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>config-keys</artifactId>
  <description>Declared keys, read from YAML with every problem and its line.</description>

  <dependencies>
    <dependency>
      <groupId>dev.queueautoscale</groupId>
      <artifactId>formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
  </dependencies>
</project>
