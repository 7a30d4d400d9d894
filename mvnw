#!/bin/sh
# Runs the Maven named in .mvn/wrapper/maven-wrapper.properties on a JDK 25, downloading Maven once.
set -eu

root=$(dirname "$(readlink -f "$0")")
. "$root/scripts/jdk.sh"
require_jdk

property() {
  sed -n "s/^$1=//p" "$root/.mvn/wrapper/maven-wrapper.properties"
}

url=$(property distributionUrl)
[ -z "${MVNW_REPOURL:-}" ] || url=$MVNW_REPOURL/org/apache/maven/${url#*/org/apache/maven/}
name=$(basename "$url" -bin.tar.gz)
dists=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/dists

download() (
  mkdir -p "$dists" && scratch=$(mktemp -d "$dists/download.XXXXXX") || exit 1
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch" || exit 1
  if command -v curl >/dev/null; then curl -fsSL -o maven.tar.gz "$url"; else wget -q -O maven.tar.gz "$url"; fi || exit 1
  sum=$(sha256sum maven.tar.gz 2>/dev/null || shasum -a 256 maven.tar.gz)
  if [ "${sum%% *}" != "$(property distributionSha256Sum)" ]; then
    echo "mvnw: $url does not have the expected checksum" >&2
    exit 1
  fi
  tar -xzf maven.tar.gz && { [ -d "$dists/$name" ] || mv "$name" "$dists/"; }
)

if [ -x "$dists/$name/bin/mvn" ] || download; then
  exec "$dists/$name/bin/mvn" "$@"
elif command -v mvn >/dev/null; then
  echo "mvnw: could not download $name; using the installed Maven" >&2
  exec mvn "$@"
fi
echo "mvnw: could not download $url. Set MVNW_REPOURL to a mirror, or install Maven." >&2
exit 2
