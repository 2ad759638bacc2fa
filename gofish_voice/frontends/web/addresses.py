"""Which address phones use. Only that one is opened, so a VPN or public interface stays shut."""

import os
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from ...engine import SetupError
from .wording import say

LOOPBACK = "127.0.0.1"

# Likeliest first: home routers hand out the first range, and containers the last.
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def home_address() -> str | None:
    """GOFISH_ADDRESS, or else this computer's address on the home network, if it is on one."""
    if chosen := os.environ.get("GOFISH_ADDRESS", "").strip():
        try:
            if not IPv4Address(chosen).is_unspecified:
                return chosen
        except ValueError:
            pass
        raise SetupError(say("terminal", "bad_address"))
    return likeliest(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of (interface name, address) pairs, the private address that a phone can best reach."""
    ranked = [
        (name.lower().startswith(_VIRTUAL) or "virtual" in name.lower(), order, address)
        for name, address in interfaces
        for order, network in enumerate(_HOME_NETWORKS)
        if IPv4Address(address) in network
    ]
    return min(ranked)[2] if ranked else None
