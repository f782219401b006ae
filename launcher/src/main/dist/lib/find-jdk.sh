# shellcheck shell=sh
# Sourced by the start scripts: sets JAVA_HOME to a JDK 25 or later, or exits and says how to get one.

# Reads the JDK's own description, which is much quicker than starting it.
is_recent_jdk() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r key value; do
    if [ "$key" = JAVA_VERSION ]; then
      value=${value#\"}
      [ "${value%%[!0-9]*}" -ge 25 ]
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  for jdk in "${JAVA_HOME:-}" "$(dirname "$(readlink -f "$(command -v java)" 2>/dev/null)")/.." \
    /usr/lib/jvm/* /usr/java/* /opt/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.asdf/installs/java/* \
    "${HOME:-}"/.local/share/mise/installs/java/*; do
    if is_recent_jdk "$jdk"; then
      JAVA_HOME=$(CDPATH='' cd -P -- "$jdk" && pwd)
      return
    fi
  done
  cat >&2 <<'TEXT'
harrow: Java 25 or later is needed, and none was found. Install a JDK 25, for instance with
  apt install openjdk-25-jdk-headless     (Debian 13, Ubuntu)
  brew install openjdk@25                 (macOS)
or from https://adoptium.net/. If it is in an unusual place, set JAVA_HOME to its folder.
TEXT
  exit 1
}

find_jdk
