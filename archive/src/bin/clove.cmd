@echo off
rem Runs Clove's command line on Java 25 or later: that of JAVA_HOME, or else the one on PATH.
rem CLOVE_JAVA_OPTS adds options for the JVM.
setlocal DisableDelayedExpansion
set "root=%~dp0.."
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem Before Java 25, this option is unknown or experimental.
"%java%" -XX:-UseCompactObjectHeaders -version >nul 2>nul
if errorlevel 1 goto missing

"%java%" "@%root%\scripts\jvm.options" %CLOVE_JAVA_OPTS% -cp "%root%\lib\*" dev.clove.cli.Main %*
exit /b %errorlevel%

:missing
echo Clove needs Java 25. Get it from https://adoptium.net, and set JAVA_HOME to its folder. 1>&2
exit /b 2
