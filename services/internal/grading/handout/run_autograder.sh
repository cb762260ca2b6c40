#!/usr/bin/env bash
# Gradescope runs a copy of this, as root, from the folder above source/.
#
# If grading fails by no fault of the submission, it writes no results, which Gradescope
# shows as a failure of the autograder and not as a zero.
set -euo pipefail
cd "$(dirname "$0")"

# The hidden cases, the results and the program are all in this folder.
mkdir -p results
chmod 700 . source results
chmod 755 source/palestra

options=()
machine=$(source/palestra doctor --json)
if [[ $machine == *'"sandbox":""'* ]]; then
	echo "This container has neither namespaces nor Landlock, so agents run as another user." >&2
	# An agent in a hidden case must have no way to tell one in a visible case what it saw.
	# So one match is played at a time, and no folder is left for all to write.
	options=(--sandbox-level user --parallel 1)
	mapfile -d '' shared < <(find / /dev /dev/shm /dev/mqueue /run /tmp -xdev -type d,f -perm -o+w -print0 2>/dev/null)
	if ((${#shared[@]})); then
		trap 'chmod o+w "${shared[@]}"' EXIT
		chmod o-w "${shared[@]}"
	fi
fi

source/palestra grade source/assignment submission --as one --hidden "${options[@]}" \
	--format gradescope --metadata submission_metadata.json >results/partial.json
mv results/partial.json results/results.json
