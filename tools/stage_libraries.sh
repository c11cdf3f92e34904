#!/usr/bin/env bash
# Usage: stage_libraries.sh BASE_PACKAGES_FILE ROOT
#
# Copies into ROOT the shared libraries that its programs load and the base image lacks. Whole
# packages would bring their dependencies, at many times the size.
set -euo pipefail

base_packages=$1
root=$2
mkdir -p "$root/var/lib/dpkg/status.d"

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
