#!/usr/bin/env bash
# Trains one model from the pretrained encoder and its data, writes its file in model/, and scores it.
#   train.sh [statements]     The default is the reader of quotes.
# It needs a Python with requirements.txt installed, named by PYTHON if it is not python3, and a CPU with bfloat16.
set -euo pipefail
cd "$(dirname "$0")/.."
run=$(mktemp -d)
trap 'rm -rf "$run"' EXIT

case "${1:-quotes}" in
  quotes) data=training/dataset.ts weights=adapters score=training/calibrate.ts epochs=32 pace=1 ;;
  statements) data=training/statements/dataset.ts weights=statements score=training/statements/score.ts epochs=24 pace=1.8 ;;
  *) echo "There is no model \"$1\". Name quotes or statements." >&2 && exit 2 ;;
esac

npx tsx "$data" "$run" 4
# Without these, glibc gives large tensors back to the system at every step, which takes a third of the time.
export MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000
"${PYTHON:-python3}" training/train.py "$run" "${EPOCHS:-$epochs}" "$run/weights.safetensors" --pace "$pace"
cp "$run/weights.safetensors" "model/$weights.safetensors"
npm run build
npx tsx "$score"
