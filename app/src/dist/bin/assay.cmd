@echo off
rem Starts Assay. Needs Java 17 or later, from JAVA_HOME or PATH. ASSAY_JAVA_OPTS adds JVM options.
setlocal
set "ASSAY_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss8m -Dfile.encoding=UTF-8 --enable-native-access=ALL-UNNAMED ^
  "-Dassay.home=%ASSAY_HOME%" %ASSAY_JAVA_OPTS% -cp "%ASSAY_HOME%\native\*;%ASSAY_HOME%\lib\*" dev.assay.cli.Main %*
exit /b %ERRORLEVEL%
