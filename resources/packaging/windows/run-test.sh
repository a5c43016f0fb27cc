#!/usr/bin/env bash
# Runs a test under Wine. Wine's own services inherit its output and outlive it, and CTest would wait for a pipe to close.
log=$(mktemp)
wine "$@" >"$log" 2>&1 </dev/null
status=$?
cat "$log"
rm "$log"
exit $status
