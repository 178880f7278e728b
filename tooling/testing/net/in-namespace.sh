#!/bin/bash
# in-namespace.sh COMMAND...: runs it as root in a network of its own, which reaches nothing else. Browsers find no
# WebRTC candidates on loopback alone, so the network also has one interface and a default route.
set -e
if [ -z "$MOTE_IN_NAMESPACE" ]; then MOTE_IN_NAMESPACE=1 exec unshare --net bash "$0" "$@"; fi
ip link set lo up
ip link add lan0 type veth peer name lan1
ip address add 192.168.77.1/24 dev lan0
ip link set lan0 up
ip link set lan1 up
ip route add default dev lan0
unset http_proxy https_proxy HTTP_PROXY HTTPS_PROXY
exec "$@"
