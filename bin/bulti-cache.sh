# Sourced by spark-submit. What makes a start quick is worked out once for each build and JVM, and
# kept in a private folder. Everything works without that folder, only more slowly.

# bulti_open_cache JAR...: sets bulti_cache to the folder for exactly these jars, or to nothing.
bulti_open_cache() {
  local root installation content old
  bulti_cache=
  for root in "${XDG_CACHE_HOME:-$(echo ~)/.cache}/bulti" "${TMPDIR:-/tmp}/bulti-cache-$EUID" ''; do
    [[ -n $root ]] || return 0
    [[ $root == /* ]] || continue
    [[ -d $root ]] || (umask 077 && mkdir -p "$root") 2>/dev/null
    # The JVM runs what it finds here, so no one else may have put it there.
    if [[ -d $root && ! -L $root && -O $root && -w $root ]]; then break; fi
  done
  # The time of the last change to an inode, unlike that of its content, cannot be copied.
  content=$({ stat -Lc '%n %i %s %z' "$bulti_java" "$@" || stat -Lf '%N %i %z %c' "$bulti_java" "$@"; } 2>/dev/null | cksum)
  installation=$(cksum <<<"$HOSTNAME $bulti_java $bulti_dist")
  installation=$root/start-${installation%% *}
  bulti_cache=$installation-${content%% *}
  [[ ! -d $bulti_cache ]] || return 0
  for old in "$installation"-*; do
    [[ $old == "$bulti_cache" ]] || rm -rf "$old"
  done
  find "$root" -maxdepth 1 -name 'start-*' -mtime +30 -exec rm -rf {} + 2>/dev/null
  (umask 077 && mkdir -p "$bulti_cache") 2>/dev/null || bulti_cache=
}

# bulti_make_archive CLASSPATH OPTION...: runs a sample job and archives the classes that it loaded.
bulti_make_archive() {
  local class_path=$1 work=$bulti_cache/training
  shift
  # One start trains while the others go on without an archive. A failure is not tried again,
  # nor is a training that was killed, until an hour has passed.
  find "$work" -maxdepth 0 -mmin +60 -exec rm -rf {} + 2>/dev/null
  mkdir "$work" 2>/dev/null || return 0
  echo "Preparing Bulti for quick starts, once for this build and JVM..." >&2
  (
    unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS HADOOP_TOKEN_FILE_LOCATION HADOOP_TOKEN_FILES \
      YARN_CONF_DIR SPARK_LOCAL_DIRS _SPARK_LAUNCHER_PORT _SPARK_LAUNCHER_SECRET
    HADOOP_CONF_DIR=$work "$bulti_java" "$@" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$work/loaded" -cp "$class_path" \
      bulti.training.Training "$work" &&
      # These lines make the JVM generate and archive classes that have no class file. It crashes
      # when it looks for that file, to show it to an agent or the flight recorder.
      grep -Fv '[SPECIES_RESOLVE]' "$work/loaded" >"$work/classes" &&
      "$bulti_java" -Xshare:dump -Xmx1g -XX:SharedClassListFile="$work/classes" \
        -XX:SharedArchiveFile="$work/classes.jsa" -cp "$class_path" &&
      mv "$work/classes" "$work/classes.jsa" "$bulti_cache"
  ) </dev/null >"$work/log" 2>&1 && rm -rf "$work"
}
