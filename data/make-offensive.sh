#!/bin/sh
# Makes offensive.txt and offensive.LICENSE from two packages of npm, which must be installed.
set -eu
cd "$(dirname "$0")"
export LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
for package in cuss@2.2.0 naughty-words@1.2.0; do
    (cd "$scratch" && mkdir "${package%@*}" && tar xzf "$(npm pack --silent "$package")" -C "${package%@*}")
done
cuss=$scratch/cuss/package

# cuss rates a word 2 if it is likely to be meant as an insult, and 1 if it may be.
rated() { sed -n "s/^ *\([a-z]*\): $1,\{0,1\}\$/\1/p" "$cuss/index.js"; }
{
    rated 2
    grep -o '"[a-z]*"' "$scratch/naughty-words/package/en.json" | tr -d '"'
    # Model-labelled: forms and slurs that both lists lack, or rate as mild.
    printf '%s\n' bitched boobed cunny damn dyke ejaculate fagged fart farted farting pederast raped shagged shitted \
        sluttish sodomite turd wanked whored whoring
} | grep . >"$scratch/stems"
sed -E 'p; /(s|x|z|ch|sh)$/{s/$/es/;b;}; /[^aeiou]y$/{s/y$/ies/;b;}; s/$/s/' "$scratch/stems" | sort -u >offensive.txt
cp "$cuss/license" offensive.LICENSE
sha256sum offensive.txt
