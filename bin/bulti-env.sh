# Sourced by the commands in this folder. It sets:
#   bulti_home   the checkout or the unpacked tarball
#   bulti_dist   the folder that holds jars/ and examples/
#   bulti_java   the java command
# and defines bulti_fail and bulti_build.

bulti_fail() {
  echo "Error: $*" >&2
  exit 1
}

# Whether bash, and so a JVM, reads the two bytes of an accented letter as one character.
bulti_in_utf8() {
  local letter=$'\xc3\xa9'
  ((${#letter} == 1))
}

# bulti_build MODULE: in a checkout, packages the module if a source is newer than its last build.
bulti_build() {
  local module=$1
  [[ $bulti_dist != "$bulti_home" ]] && bulti_is_stale "$module" || return 0
  command -v mvn >/dev/null ||
    bulti_fail "Bulti must be built, and mvn is not on the PATH. Run 'mvn package -DskipTests' in $bulti_home."
  mkdir -p "$bulti_home/target" || bulti_fail "Bulti must be built, and $bulti_home is read-only."
  (
    if command -v flock >/dev/null; then flock 9; fi
    bulti_is_stale "$module" || exit 0
    echo "Building Bulti ($module)..." >&2
    cd "$bulti_home" && mkdir -p "$module/target" || exit
    # The stamp bears the time at which the build began, so an edit during it is not missed.
    rm -rf "$module/target/built"
    [[ $module != dist ]] || rm -rf "$bulti_dist"
    : >"$module/target/building"
    mvn -B -q -pl "$module" -am package -Dmaven.test.skip -Dtarball.skip 9>&- &&
      mv "$module/target/building" "$module/target/built"
  ) 9>"$bulti_home/target/build.lock" </dev/null >&2 || bulti_fail "The build of $bulti_home failed."
}

bulti_is_stale() {
  local stamp=$bulti_home/$1/target/built module sources=("$bulti_home/pom.xml" "$bulti_home/dist/layout.xml")
  [[ -e $stamp ]] || return 0
  for module in core/{plan,codec,runtime,rpc} hdfs-io executor driver operators api/{rdd,sql,python,shell} appmaster submit ui examples "$1"; do
    sources+=("$bulti_home/$module/pom.xml" "$bulti_home/$module/src/main")
  done
  # A deleted file shows in the time of its folder.
  [[ -n $(find "${sources[@]}" -newer "$stamp" -print -quit 2>/dev/null) ]]
}

# Cron may give no PATH at all.
export PATH=${PATH:-/usr/local/bin:/usr/bin:/bin}

bulti_home=$(CDPATH='' cd -P -- "${BASH_SOURCE[0]%/*}/.." && pwd) || exit 1
bulti_dist=$bulti_home
[[ ! -e $bulti_home/dist/pom.xml ]] || bulti_dist=$bulti_home/dist/target/bulti

# The installation is the one whose script runs, whatever SPARK_HOME was left at.
export SPARK_HOME=$bulti_home
export SPARK_CONF_DIR=${SPARK_CONF_DIR:-$bulti_home/conf}
if [[ -f $SPARK_CONF_DIR/spark-env.sh ]]; then
  bulti_source_site() {
    set -a
    # shellcheck source=/dev/null
    . "$SPARK_CONF_DIR/spark-env.sh" >&2
    set +a
  }
  bulti_source_site
fi

# In the C locale a JVM can neither read an argument nor open a file that has a non-ASCII letter.
if ! bulti_in_utf8 && [[ $(locale charmap 2>/dev/null) =~ ^(ANSI_X3.4-1968|US-ASCII|)$ ]]; then
  for bulti_locale in C.UTF-8 en_US.UTF-8 C; do
    { export LC_ALL=$bulti_locale; } 2>/dev/null
    if bulti_in_utf8; then break; fi
  done
fi

if [[ -n ${JAVA_HOME:-} ]]; then
  bulti_java=$JAVA_HOME/bin/java
  [[ -x $bulti_java ]] || bulti_fail "JAVA_HOME is $JAVA_HOME, which has no bin/java."
else
  bulti_java=$(type -P java) || bulti_fail "Bulti needs Java 17 or later: set JAVA_HOME, or put java on the PATH."
fi
