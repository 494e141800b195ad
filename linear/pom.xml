<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.bellvec</groupId>
    <artifactId>bellvec-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>bellvec-linear</artifactId>
  <description>Linear and mixture MDPs, and the agents that learn with features or a class of hypotheses</description>

  <properties>
    <no.public.api>false</no.public.api>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bellvec</groupId>
      <artifactId>bellvec-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
  </dependencies>
</project>
