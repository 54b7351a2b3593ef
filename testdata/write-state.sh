#!/bin/sh
# Writes a small state folder that has something of every kind, with the files that it was
# read from and its dump. Run it once for each new format, and never again for an old one.
# usage: write-state.sh SLOTD CALLS.jsonl FOLDER
set -eu
slotd=$1 log=$2 out=$3
[ ! -e "$out" ] || { echo "$out exists" >&2; exit 1; }
scratch=$(mktemp -d /tmp/slotd.XXXXXX)
export SLOTD_DIR="$scratch/state"
calls=$scratch/calls
mkdir "$calls"

head -n 160 "$log" >"$calls/calls.jsonl"
printf 'a cheap restaurant\nyes\nyes\n' >"$calls/plain.txt"
cat >"$calls/other.jsonl" <<'END'
{"call":"+441632960123","id":"1","nbest":[{"text":"thai food","score":-0.5},{"text":"tie food","score":-2}],"understood":{"intent":"inform","slots":[{"slot":"food","value":"thai"}]}}
{"id":"2","text":"near the river","frames":[{"frame":"Natural_features","filler":"river"}]}
{"call":"forgotten","id":"1","text":"this was forgotten"}
{"text":"so was this","time":"2001-01-01T00:00:00Z"}
{broken}
END
printf 'slot,value\nfood,italian\nfood,chinese\nfood,indian\n' >"$scratch/bot.csv"

"$slotd" serve "$calls" 2>"$scratch/log" &
daemon=$!
trap 'kill $daemon 2>/dev/null && wait $daemon; rm -rf "$scratch"' EXIT
until "$slotd" sync >/dev/null 2>&1; do
	kill -0 $daemon 2>/dev/null || { cat "$scratch/log" >&2; exit 1; }
	sleep 0.1
done
"$slotd" ontology import "$scratch/bot.csv"
"$slotd" add food ethiopian
"$slotd" rename date visiting_day
"$slotd" forget --call forgotten
"$slotd" forget --before 2002-01-01
"$slotd" sync

mkdir -p "$out/state"
"$slotd" dump >"$out/dump.jsonl"
"$slotd" stop
"$slotd" compact
cp "$SLOTD_DIR/state.db" "$SLOTD_DIR/slots.cache" "$out/state"
cp -r "$calls" "$out"
