#!/bin/sh
# Drops a call log into a watched folder in three parts, and shows the ranking after each.
# usage: demo.sh SLOTD CALLS.jsonl
set -eu
binary=$1 log=$2
scratch=$(mktemp -d)
export SLOTD_DIR="$scratch/state"
mkdir "$scratch/calls"

slotd() {
	printf '\n$ slotd %s\n' "$*"
	"$binary" "$@"
}

echo '$ slotd serve calls/ &'
"$binary" serve "$scratch/calls" 2>"$scratch/log" &
daemon=$!
trap 'kill $daemon 2>/dev/null && wait $daemon; rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
until "$binary" status >/dev/null 2>&1; do
	kill -0 $daemon 2>/dev/null || { cat "$scratch/log" >&2; exit 1; }
	sleep 0.1
done

for part in 1,60 61,300 '301,$'; do
	printf '\n# Lines %s of the log arrive.\n' "$(echo "$part" | sed 's/,\$/ to the end/; s/,/ to /')"
	sed -n "${part}p" "$log" >>"$scratch/calls/today.jsonl"
	"$binary" sync
	slotd slots
	if [ -t 1 ]; then sleep 2; fi
done

slotd show food
slotd fill 'a cheap korean place in the north for three people'
slotd status
slotd stop
