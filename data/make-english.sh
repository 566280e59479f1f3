#!/bin/sh
# Makes english.txt and english.LICENSE from Debian's wamerican, which must be installed.
set -eu
cd "$(dirname "$0")"
LC_ALL=C grep -xE '[a-z]+' /usr/share/dict/american-english | LC_ALL=C sort -u >english.txt
cp /usr/share/doc/wamerican/copyright english.LICENSE
sha256sum english.txt
