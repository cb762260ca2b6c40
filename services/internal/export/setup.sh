#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

packages=()
while read -r language; do
	case $language in
	python) packages+=(python3) ;;
	js) packages+=(nodejs) ;;
	go) packages+=(golang-go) ;;
	java) packages+=(default-jdk-headless) ;;
	cpp) packages+=(g++) ;;
	esac
done <languages

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install --yes --no-install-recommends "${packages[@]}"
