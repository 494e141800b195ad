@echo off
rem Runs the command line from an unpacked archive, on the JDK 25 in JAVA_HOME or else on the PATH.
setlocal
set "BELLVEC_JAVA=java"
if defined JAVA_HOME set "BELLVEC_JAVA=%JAVA_HOME%\bin\java.exe"
"%BELLVEC_JAVA%" "@%~dp0..\scripts\jvm.options" %BELLVEC_OPTS% -jar "%~dp0..\bellvec-cli.jar" %*
exit /b %ERRORLEVEL%
