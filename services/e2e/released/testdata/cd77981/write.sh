#!/usr/bin/env bash
# Has the released program, which is the argument, write its data into files/.
set -euo pipefail
program=$1
cd "$(dirname "$0")/files"
rm -rf palestra-data records marks student-token
palestra() { "$program" "$@"; }

mkdir records
palestra play knights ./class/student-1 greedy --sandbox --record records/knights.jsonl
palestra play knights greedy random --record records/knights.binpb.gz
palestra play belkan astar --steps 60 --record records/belkan.jsonl
palestra play belkan reactive --rules mapping --steps 60 --record records/belkan.binpb

# Every run writes the pages and the sources afresh, and they are large.
palestra grade lab1 class --roster roster.csv --overrides overrides.yaml --out marks
rm -r marks/{reports,staff,sources,summary.html}

palestra tournament run finished.yaml

"$program" serve --listen 127.0.0.1:17400 &
server=$!
trap 'kill $server' EXIT
until [[ -e palestra-data/door.json ]]; do sleep 0.1; done
palestra token create player-1 --role player
palestra play knights greedy random --server 127.0.0.1:17400 --token "$(palestra token create admin-2 --role admin | grep -o 'pal_\w*')"
palestra course create ai --zone Europe/Madrid --title "Artificial Intelligence"
palestra course staff ai "Teacher 1"
palestra course roster ai roster.csv
tokens=$(palestra course tokens ai)
token() { grep "student-$1@" <<<"$tokens" | grep -o 'pal_\w*' | head -n 1; }
submit() { palestra submit "class/student-$1" --assignment "$2" --server 127.0.0.1:17400 --token "$(token "$1")"; }
token 1 >student-token

# In lab1, Red is on time and sends twice, Blue is late, and Green sends nothing.
palestra course publish ai lab1 lab1 --due 2999-01-01 --teams
palestra course publish ai lab2 lab2 --due 2999-01-01 --counts best
submit 1 lab1
submit 2 lab1
for student in 1 2 4; do submit $student lab2; done
sleep 1
due=$(date -u +%FT%TZ)
palestra course publish ai lab1 --due "$due"
palestra course publish ai lab2 --due "$due"
sleep 1
submit 3 lab1
palestra course extend ai lab1 student-5@example.edu "$(date -u +%FT%TZ)" --reason Illness
palestra course override ai lab1 student-4@example.edu 75 --reason "Oral defence"
palestra course marks ai lab1 --wait
palestra course marks ai lab2 --wait
palestra course release ai lab1
sleep 5 # for the ladder
trap - EXIT
kill $server
wait $server || true

"$program" tournament run interrupted.yaml --cores 1 &
run=$!
until [[ -e palestra-data/door.json ]]; do sleep 0.01; done
until palestra tournament show 2 2>&1 | grep 'with [5-9] of'; do sleep 0.01; done
kill $run
wait $run || true
palestra tournament list
