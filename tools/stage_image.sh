#!/usr/bin/env bash
# Usage: stage_image.sh BUILD_DIRECTORY BASE_PACKAGES_FILE ROOT
#
# Lays out in ROOT all that the image adds to its base: the programs, and the shared libraries that
# they load and the base lacks. Whole packages would bring many times as much.
set -euo pipefail
umask 022

build=$1
base_packages=$2
root=$3
mkdir -p "$root"/{etc/ssl/certs,var/lib/dpkg/status.d}

DESTDIR=$root cmake --install "$build" --prefix /usr/local --strip >/dev/null
# The public authorities alone, since this machine may trust private ones too.
awk 1 /usr/share/ca-certificates/mozilla/*.crt >"$root/etc/ssl/certs/ca-certificates.crt"
# The server has this font inside it.
install -D -m 644 {,"$root"}/usr/share/doc/fonts-dejavu-core/copyright

libraries=$(ldd "$root"/usr/local/bin/* | awk '$2 == "=>" { print $3 }' | sort -u)
for library in $libraries; do
  # dpkg knows some by /lib and some by /usr/lib.
  package=$(dpkg-query --search "*${library#/usr}" | cut -d: -f1)
  grep -qxF "$package" "$base_packages" && continue
  install -D -m 644 "$library" "$root/usr${library#/usr}"
  install -D -m 644 "/usr/share/doc/$package/copyright" "$root/usr/share/doc/$package/copyright"
  # Where vulnerability scanners look for packages that dpkg did not install.
  dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$package"
done
