#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image. It installs
# each language that is needed, and fails unless that language's starter then plays.
set -euo pipefail
cd "$(dirname "$0")"

# The default image, Ubuntu 22.04, has a Node.js and a Go that are too old for the SDKs.
node_url=https://nodejs.org/dist/v22.20.0/node-v22.20.0-linux-x64.tar.gz
node_sha256=eeaccb0378b79406f2208e8b37a62479c70595e20be6b659125eb77dd1ab2a29
go_url=https://go.dev/dl/go1.26.0.linux-amd64.tar.gz
go_sha256=aac1b08a0fb0c4e0a7c1555beb7b59180b05dfc5a3d62e40e9de90cd42f88235

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
	echo "The autograder cannot be set up: $1" >&2
	exit 1
}

install_packages() {
	DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@" ||
		fail "$* cannot be installed. Choose an Ubuntu base image that has it."
}

# install_archive PROGRAM URL SHA256 unpacks a runtime in /opt, and puts it on the PATH.
install_archive() {
	local program=$1 url=$2 sha256=$3
	install_packages ca-certificates curl
	curl --fail --silent --show-error --location --retry 3 --output "$work/archive" "$url" ||
		fail "$url cannot be downloaded."
	sha256sum --check --status <<<"$sha256  $work/archive" ||
		fail "$url does not have the SHA-256 $sha256."
	mkdir -p "/opt/$program"
	tar --extract --gzip --no-same-owner --strip-components 1 --file "$work/archive" --directory "/opt/$program"
	ln -sf "/opt/$program/bin/$program" /usr/local/bin/
}

apt-get update
chmod 755 palestra
mapfile -t languages <languages
for language in "${languages[@]}"; do
	case $language in
	python) install_packages python3 ;;
	js) install_archive node "$node_url" "$node_sha256" ;;
	go) install_archive go "$go_url" "$go_sha256" ;;
	java) install_packages openjdk-17-jdk-headless ;;
	cpp) install_packages g++ ;;
	esac
	./palestra agent init "$language" "$(cat game)" "$work/$language" >/dev/null
	./palestra agent check "$work/$language" ||
		fail "the $language starter does not play on this image, for the cause above."
done
