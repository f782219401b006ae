# shellcheck shell=sh
# Sourced by the start scripts: sets cache to the file that harrow-warm-up makes. The JVM accepts it only with the JDK
# and the jars that it was made with, so its name stands for that JDK and this place.
cache=$({ echo "$home" && cat "$JAVA_HOME/release"; } | cksum)
cache=$home/lib/warm-up-${cache%% *}.aot
