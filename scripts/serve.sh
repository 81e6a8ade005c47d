#!/usr/bin/env bash
# Builds the playground and serves it on this machine. To choose the port: scripts/serve.sh --port 3000
set -euo pipefail
source "$(dirname "$0")/tools.sh"

echo "Building…" >&2
bash scripts/build.sh
go build -buildvcs=false -o .cache/glassbox ./cmd/glassbox
exec .cache/glassbox serve site "$@"
