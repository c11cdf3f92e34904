#!/usr/bin/env bash
# Usage, as root: make_base_images.sh BASE [BUILD_BASE]
#
# Makes a stand-in for debian:bookworm-slim where no registry can be reached, from this host's own
# Debian sources. BASE holds nothing of the host's. BUILD_BASE adds its settings for apt.
set -euo pipefail

root=$(mktemp -d /var/tmp/mechc-base.XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

import() {
  tar -C "$root" --one-file-system -c . | docker import - "$1"
}

# shellcheck disable=SC2016 # apt fills these in.
sources=$(apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' \
  'Identifier: Packages' 'Origin: Debian' 'Component: main' | grep -v backports | sort -u)
mirror=$(awk '$3 ~ /^(bookworm|oldstable)$/ { print $2; exit }' <<<"$sources")
eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
export http_proxy https_proxy

debootstrap --variant=minbase bookworm "$root" "${mirror:?apt has no source of Debian 12}" |
  sed -unE '/^(E:|W:|I: (Installing|Unpacking|Configuring) (core pack|required|the base)|I: Base)/p'
rm -rf "$root"/etc/{apt/sources.list,hostname,resolv.conf} \
  "$root"/var/{cache/apt/archives/*.deb,lib/apt/lists/*,log/bootstrap.log} \
  "$root"/usr/share/{info,locale,man}/*
import "$1"
(($# > 1)) || exit 0

echo "$sources" >"$root/etc/apt/sources.list"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/apt/host-authorities.crt"
{
  apt-config dump | grep -iE '^Acquire::(https?::|Check-)' || true
  echo 'Acquire::https::CAInfo "/etc/apt/host-authorities.crt";'
} >"$root/etc/apt/apt.conf.d/99host"
find /etc/apt -path '/etc/apt/auth.conf*' -type f -exec cp --parents -t "$root" {} +
import "$2"
