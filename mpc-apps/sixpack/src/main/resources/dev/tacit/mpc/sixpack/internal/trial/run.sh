#!/bin/sh
# Runs the trial exchange until Ctrl-C, or with an argument one of its roles:
#   ixp, auditor, alice, bob, carol, alice-router, bob-router, carol-router
# Start it from the directory of mpc-cli.jar, or set JAR. Further arguments go to the role.
set -eu
jar=$(realpath -e "${JAR:-mpc-cli.jar}")
export JAR="$jar" PATH="$PATH:/usr/sbin"
cd "$(dirname "$0")"

server() {
  name=$1 n=$2
  shift 2
  exec java -jar "$jar" sixpack server --network network.yaml --party "$name" --members members.csv \
    --mode @MODE@ --metrics "127.0.4.$n:@PORT@" "$@"
}

member() {
  name=$1 n=$2
  shift 2
  exec java -jar "$jar" sixpack member --network network.yaml --party "$name" --policy "$name.yaml" \
    --bgp "127.0.2.$n:@PORT@" --router "127.0.3.$n=192.0.2.$n" --control "$name.sock" --metrics "127.0.5.$n:@PORT@" "$@"
}

role=${1:-all}
[ $# -eq 0 ] || shift
case $role in
  ixp) server ixp 1 --port-preferences ports.csv "$@" ;;
  auditor) server auditor 2 "$@" ;;
  alice) member alice 1 "$@" ;;
  bob) member bob 2 "$@" ;;
  carol) member carol 3 "$@" ;;
  alice-router | bob-router | carol-router) exec bird -f -c "${role%-router}.conf" -s "${role%-router}.ctl" "$@" ;;
  all)
    command -v bird >/dev/null || { echo "BIRD 2 is missing; on Debian, install bird2" >&2; exit 2; }
    started=
    trap 'kill $started 2>/dev/null || true; wait; exit' INT TERM
    for role in ixp auditor alice bob carol alice-router bob-router carol-router; do
      sh ./run.sh "$role" >"$role.log" 2>&1 &
      started="$started $!"
    done
    echo "Running, with a log for each role in $PWD. Ctrl-C stops them."
    wait
    ;;
  *) echo "no role is named $role" >&2; exit 2 ;;
esac
