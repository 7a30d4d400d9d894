# Sourced by the launchers, ./mvnw and .ci/run. It starts no process while JAVA_HOME or a usual folder has the JDK.
# With jdk_program=java, a runtime without a compiler will do.

# Succeeds if the folder $1 holds a JDK whose major version is from 25 to $2.
is_jdk() {
  [ -x "$1/bin/${jdk_program:-javac}" ] && [ -r "$1/release" ] || return 1
  while IFS='=".-' read -r jdk_key _ jdk_major _; do
    if [ "$jdk_key" = JAVA_VERSION ]; then
      [ "$jdk_major" -ge 25 ] && [ "$jdk_major" -le "$2" ]
      return
    fi
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME for a JDK 25, or failing that a later one. CLOVE_JDK_DIRS, a list of folders
# separated by colons, replaces the usual places in which JDKs are installed.
find_jdk() {
  is_jdk "${JAVA_HOME:-}" 999 && export JAVA_HOME && return
  jdk_dirs=${CLOVE_JDK_DIRS-/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/opt:/opt/java:/Library/Java/JavaVirtualMachines:/opt/homebrew/opt:${HOME:-}/Library/Java/JavaVirtualMachines:${HOME:-}/.sdkman/candidates/java:${HOME:-}/.jdks:${HOME:-}/.local/share/mise/installs/java:${HOME:-}/.asdf/installs/java}
  for jdk_latest in 25 999; do
    jdk_rest=$jdk_dirs:
    while [ -n "$jdk_rest" ]; do
      jdk_dir=${jdk_rest%%:*}
      jdk_rest=${jdk_rest#*:}
      [ -d "$jdk_dir" ] || continue
      for jdk in "$jdk_dir"/* "$jdk_dir"/*/Contents/Home "$jdk_dir"/*/libexec/openjdk.jdk/Contents/Home "$jdk_dir"/*/lib/jvm; do
        is_jdk "$jdk" $jdk_latest && export JAVA_HOME="$jdk" && return
      done
    done
    if jdk=$(command -v "${jdk_program:-javac}") && jdk=$(readlink -f "$jdk") && is_jdk "${jdk%/bin/*}" $jdk_latest; then
      export JAVA_HOME="${jdk%/bin/*}"
      return
    fi
  done
  return 1
}

require_jdk() {
  find_jdk && return
  cat >&2 <<'END'
Clove needs a JDK 25, and none was found. Install one, for example with
  sudo apt install openjdk-25-jdk     (Debian 13, Ubuntu)
  brew install openjdk@25             (macOS)
or download it from https://adoptium.net. If you have one already, set JAVA_HOME to its folder.
END
  exit 2
}
