<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>assay-benchmark</artifactId>
  <description>Times Assay beside its peers, on data that it generates.</description>

  <dependencies>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- This module is built last, so it ends the build with the list of what was skipped. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <id>list-skipped-tests</id>
                <phase>verify</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <concat fixlastline="true">
                      <header filtering="false">Tests that were skipped, by what they need:${line.separator}</header>
                      <fileset dir="${project.basedir}/.." includes="*/target/*-reports/TEST-*.xml"/>
                      <filterchain>
                        <linecontains>
                          <contains value="&lt;skipped"/>
                        </linecontains>
                        <tokenfilter>
                          <replaceregex pattern='.*(?:Assumption failed: |==&amp;gt; |message=")([^"&lt;\]]*).*' replace="  \1"/>
                        </tokenfilter>
                        <sortfilter/>
                        <uniqfilter/>
                      </filterchain>
                    </concat>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
