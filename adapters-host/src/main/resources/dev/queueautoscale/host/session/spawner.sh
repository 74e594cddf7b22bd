#!/bin/sh
# The parent of all workers. The manager feeds it this text, and then one call at a time.
# No variable is set before the last start, since a worker might inherit it.

# start RECORD TOKEN OUTPUT DIRECTORY [NAME=VALUE...] -- COMMAND...
start() {
  (
    trap - INT QUIT PIPE
    cd -P "$4" || exit 126
    shift 4
    while [ "$1" != -- ]; do
      export "${1?}"
      shift
    done
    shift
    exec "$@"
  ) </dev/null >>"$3" 2>&1 &
  echo "$! $2" >"$1"
  echo "$!"
}

# linger WORKERS_DIRECTORY TOKEN: once the manager has gone, notes exit codes for the next one.
linger() {
  while :; do
    left=
    for record in "$1"/*/child; do
      code=${record%child}exit-code
      if [ -e "$code" ] || ! read -r pid token <"$record" || [ "$token" != "$2" ]; then
        continue
      elif kill -0 "$pid"; then
        left=1
      else
        wait "$pid"
        echo "$?" >"$code"
      fi
    done
    [ -n "$left" ] && sleep 0.5 || return 0
  done
}

# A manager that dies before it has read an answer must not take this shell with it.
trap '' PIPE
