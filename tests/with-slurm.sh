#!/usr/bin/env bash
# Starts a private Slurm cluster of one node, runs COMMAND, and then stops the cluster.
# The cluster listens only on 127.0.0.1.
# Usage: with-slurm.sh CONTROLLER_PORT NODE_PORT COMMAND...
set -euo pipefail
export PATH=$PATH:/usr/sbin
home=$(mktemp -d)
chmod 755 "$home"
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$home"' EXIT

user=$(id -un)
export SLURM_CONF=$home/slurm.conf
cat > "$SLURM_CONF" << END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$1
SlurmdPort=$2
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0
# The node claims more than the machine may have, so that the recipe's jobs fit.
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=16 RealMemory=8000 State=IDLE
PartitionName=all Nodes=node Default=YES State=UP
END
shift 2

# Retries a command for about 30 seconds. If it never succeeds, prints the logs and fails.
wait_until() {
  for _ in $(seq 300); do
    "$@" > /dev/null 2>&1 && return
    sleep 0.1
  done
  cat "$home"/*.log >&2
  return 1
}
is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }

mungekey --create --keyfile "$home/munge.key"
munged --foreground --force --socket "$home/munge.socket" --key-file "$home/munge.key" \
  --pid-file "$home/munged.pid" --seed-file "$home/munge.seed" > "$home/munged.log" 2>&1 &
daemons+=($!)
wait_until munge --no-input --socket "$home/munge.socket"
slurmctld -D > "$home/slurmctld.log" 2>&1 &
daemons+=($!)
slurmd -D -N node > "$home/slurmd.log" 2>&1 &
daemons+=($!)
wait_until is_idle

"$@"
