#!/bin/sh
#SBATCH --job-name=taquin
#SBATCH --cpus-per-task=4
#SBATCH --mem=2G
#SBATCH --requeue
#
# Solves a file of boards as a Slurm job array, one shard a task. Submit it again to redo the
# shards that did not finish; the others end at once.
#
#   sbatch --array=1-50 slurm.sh BOARDS FOLDER 50 [FLAG ...]
#   sort -m -t: -k2,2n $(seq -f FOLDER/%g-of-50.jsonl 50) > results.jsonl
#
# The second command names every shard, and so fails if one is missing.
set -u
[ $# -ge 3 ] || { echo "usage: sbatch --array=1-SHARDS $0 BOARDS FOLDER SHARDS [FLAG ...]" >&2; exit 2; }
boards=$1 folder=$2 shards=$3
shift 3
results=$folder/$SLURM_ARRAY_TASK_ID-of-$shards.jsonl
[ -e "$results" ] && exit 0
mkdir -p "$folder" || exit

taquin solve --json --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    "$boards" "$@" > "$results.part"
# Status 1 only says that some board had no solution, so that shard is finished too.
[ $? -le 1 ] && mv "$results.part" "$results"
