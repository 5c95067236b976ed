#!/bin/sh
# Runs sentinel's Temporal server in the foreground, with the home, settings and lock that the CLI uses.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if [ -f "$root/scripts/ensure-built.js" ]; then
  (cd "$root" && node scripts/ensure-built.js >&2)
fi
exec node "$root/dist/starter/cli.js" up --foreground "$@"
