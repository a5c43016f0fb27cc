#!/usr/bin/env bash
# Runs a test under Wine. Wine's own services inherit its output and outlive it, and CTest would wait for a pipe to close.
log=$(mktemp)
# With address randomisation, about one start in 8,000 fails: the heap lands where Wine must map its shared data.
setarch --addr-no-randomize wine "$@" >"$log" 2>&1 </dev/null
status=$?
cat "$log"
rm "$log"
exit $status
