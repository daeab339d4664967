# Part of every container's command. It needs no program but java, since the PATH may be the user's.

# bulti_release JAVA: sets bulti_release to 1 for Java 8, 17 for Java 17, and 0 for no Java at all.
bulti_release() {
  local version='full version "([0-9]+)'
  bulti_release=0
  if [[ $(JDK_JAVA_OPTIONS= "$1" -fullversion 2>&1) =~ $version ]]; then bulti_release=${BASH_REMATCH[1]}; fi
}

# bulti_find_java OLDEST PREFERRED SHIPPED HOME...: sets bulti_java to the command, or fails.
bulti_find_java() {
  local oldest=$1 preferred=$2 shipped=$3/bin/java usual=${JAVA_HOME:+$JAVA_HOME/bin/}java java rank best=0
  shift 3
  bulti_java=$usual
  bulti_release "$usual"
  ((bulti_release < oldest)) || return 0
  for java in java "${@/%//bin/java}"; do
    bulti_release "$java"
    # The preferred release or the next after it, and failing that the newest.
    ((rank = bulti_release < preferred ? bulti_release : 1000 - bulti_release))
    if ((bulti_release >= oldest && rank > best)); then best=$rank bulti_java=$java; fi
  done
  if ((best == 0)); then
    # Only a whole start shows that the node has the system libraries that it was built for.
    JAVA_TOOL_OPTIONS= JDK_JAVA_OPTIONS= _JAVA_OPTIONS= "$shipped" -Xmx16m -XX:CompressedClassSpaceSize=16m -XX:+UseSerialGC -Xint -version &>/dev/null || return 1
    bulti_java=$shipped
  fi
  echo "$usual is not Java $oldest or later, so this container runs $bulti_java." >&2
}
