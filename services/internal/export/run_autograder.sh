#!/usr/bin/env bash
# Gradescope runs a copy of this, as root, from the folder above source/.
#
# If grading fails by no fault of the submission, it writes no results, which Gradescope
# shows as a failure of the autograder and not as a zero.
set -euo pipefail
cd "$(dirname "$0")"

mkdir -p results
chmod 700 source/assignment results
chmod 755 source/palestra

source/palestra grade source/assignment submission --as one --hidden \
	--format gradescope --metadata submission_metadata.json >results/partial.json
mv results/partial.json results/results.json
