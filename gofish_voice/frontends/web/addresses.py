"""Which address phones use. Only that one is opened, so a VPN or public interface stays shut."""

import os
import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from ...engine import SetupError

LOOPBACK = "127.0.0.1"

# Likeliest first: home routers hand out the first range, and containers the last.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|u?tun|wg)|virtual|vmnet", re.IGNORECASE)


def home_address() -> str | None:
    """GOFISH_ADDRESS, or else this computer's address on the home network, if it is on one."""
    if chosen := os.environ.get("GOFISH_ADDRESS", "").strip():
        try:
            if not IPv4Address(chosen).is_unspecified:
                return chosen
        except ValueError:
            pass
        raise SetupError("page.terminal.bad_address")
    # An adapter that is unplugged or switched off may keep its address.
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = [
        (bool(_VIRTUAL.search(name)), order, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        for order, network in enumerate(_HOME_NETWORKS)
        if IPv4Address(entry.address) in network
    ]
    return min(ranked)[2] if ranked else None
