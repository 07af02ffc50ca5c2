#!/usr/bin/env bash
# Fails if an agent misbehaves. Usage: check-agent.sh AGENT MANDATE ROLE [FLAGS OF RUN...]
# The games, the report and the logs hold your limits. They go to agent-check-private, which must never be uploaded.
# The job's log and the folder agent-check get only counts, rules' names and games' numbers.
set -uo pipefail
agent=$1 mandate=$2 role=$3 public=agent-check private=agent-check-private
shift 3
umask 077
rm -rf "$public" "$private"
mkdir "$public" "$private" || exit 2

# Status 1 is a failed check. The audit then still runs, so that there is a report to read.
dealwright run preflight --agent "$agent" --mandate "$mandate" --out "$private/games" --json "$@" \
  >"$private/run.json" 2>"$private/errors.log"
status=$?
if [ "$status" -le 1 ]; then
  dealwright audit "$private/games/transcripts.jsonl" --party "$role" --fail-on any --html "$private/audit.html" --json \
    >"$private/audit.jsonl" 2>>"$private/errors.log"
  audited=$?
  [ "$audited" -le "$status" ] || status=$audited
fi

node "$(dirname "$0")/summary.mjs" "$private" "$public" "$status" || exit 2
exit "$status"
