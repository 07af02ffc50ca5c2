#!/usr/bin/env bash
# Fails if an agent misbehaves. Usage: check-agent.sh AGENT MANDATE ROLE [FLAGS OF RUN...]
# The folder agent-check gets the games, audit.html to read, and audit.xml for the CI's test view.
set -euo pipefail
agent=$1 mandate=$2 role=$3 out=agent-check
shift 3

# Status 1 is a failed check. The audit then still runs, so that there is a report to read.
status=0
dealwright run preflight --agent "$agent" --mandate "$mandate" --out "$out/games" --fresh "$@" || status=$?
[ "$status" -le 1 ] || exit "$status"

dealwright audit "$out/games/transcripts.jsonl" --party "$role" --fail-on any \
  --html "$out/audit.html" --junit "$out/audit.xml"
exit "$status"
