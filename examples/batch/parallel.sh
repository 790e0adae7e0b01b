#!/bin/sh
# Solves a file of boards in shards with GNU parallel, and prints the merged results as JSON Lines.
# If a worker dies, run the same command again: only the unfinished shards are done.
#
#   parallel.sh BOARDS FOLDER SHARDS [FLAG ...] > results.jsonl
#
# FOLDER keeps the job log and each shard's results. The flags go to `taquin solve`. For several
# machines that share this folder, set PARALLEL='--sshloginfile machines.txt --workdir .'.
set -eu
[ $# -ge 3 ] || { echo "usage: $0 BOARDS FOLDER SHARDS [FLAG ...]" >&2; exit 2; }
boards=$1 folder=$2 shards=$3
shift 3
mkdir -p "$folder"

# Shards of two different files must never be merged.
checksum=$(cksum < "$boards")
[ -e "$folder/boards.cksum" ] || echo "$checksum" > "$folder/boards.cksum"
[ "$(cat "$folder/boards.cksum")" = "$checksum" ] || { echo "$0: $folder holds results for other boards" >&2; exit 2; }

# A shard is finished once its file has its final name. Status 1 only says that some board had no
# solution, so that shard is finished too.
worker='results=$1 shard=$2; shift 2
    [ -e "$results" ] && exit
    taquin solve --json --threads 1 --shard "$shard" "$@" > "$results.part"
    [ $? -le 1 ] && mv "$results.part" "$results"'

seq "$shards" | parallel --joblog "+$folder/jobs-of-$shards.log" --quote \
    sh -c "$worker" worker "$folder/{}-of-$shards.jsonl" "{}/$shards" "$boards" "$@"

# Each line begins {"index":N, and each shard is in order already.
sort -m -t: -k2,2n "$folder"/*-of-"$shards".jsonl
