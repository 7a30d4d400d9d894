# Sourced by ./clove and by the archive's bin/clove, which set JAVA_HOME, root, and app: the folder of jars.
# CLOVE_JAVA_OPTS adds options for the JVM.

# Under an ASCII locale, the JVM can open no file whose path has other characters.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in '' | C | POSIX) export LC_ALL=C.UTF-8 ;; esac

# $1 is the option that writes or reads the archive of loaded classes.
start_java() {
  archive=$1
  shift
  set -f
  # shellcheck disable=SC2086 # CLOVE_JAVA_OPTS holds several words.
  exec "$JAVA_HOME/bin/java" "$archive=$app/classes.jsa" "@$root/scripts/jvm.options" \
    ${CLOVE_JAVA_OPTS:-} -cp "$app/*" "$@"
}

# Runs some typical commands and archives the classes that they load, which shortens every later start.
rehearse() (
  cd "$root"
  out=$(mktemp -d)
  trap 'rm -rf "$out"' EXIT
  (start_java -XX:ArchiveClassesAtExit dev.clove.cli.Rehearsal \
    run examples/blur.cl --device cpu --json --global 320,240 in=examples/julia.png \
    out=zeros:240,320 sigma=1 --save "out=$out/a.png" --save "in=$out/a.npy" \; \
    image examples/julia.png -o "$out/a.tif" --device cpu -- unsharp-mask \; \
    image "$out/a.tif" -o "$out/a.jpg" --device cpu --fit 99,99) >/dev/null 2>&1
)

# The JVM announces the Vector API on standard error, and no option stops it. So it starts without
# standard error, and Main takes it back. With options of the user's, the JVM may have more to say.
start_clove() {
  if [ -z "${CLOVE_JAVA_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-}" ] &&
    [ ! -e "$JAVA_HOME/bin/java.exe" ]; then
    exec 9>&2 2>/dev/null
    start_java -XX:SharedArchiveFile -Dclove.stderr=9 dev.clove.cli.Main "$@"
  fi
  start_java -XX:SharedArchiveFile dev.clove.cli.Main "$@"
}
