"""HTTPS for phones, on the same port as plain HTTP, so that a firewall needs only one rule."""

import asyncio
import socket
import ssl
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID

from ...engine import SetupError
from ...language import Message
from ...storage import write_atomically

_LIFETIME = timedelta(days=820)  # Apple refuses a certificate that lasts over 825 days.
_MARGIN = timedelta(days=2)  # For clocks that disagree, and for a game that runs into the night.
_TLS_HANDSHAKE = b"\x16"
_FIRST_BYTE_SECONDS = 30


def tls_context(folder: Path, address: str, warn: Callable[[Message], None]) -> ssl.SSLContext:
    """Each address keeps its certificate until that expires, so that a phone is warned once."""
    context, path = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), folder / f"{address}.pem"
    with suppress(OSError, ValueError):
        expiry = x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc
        if expiry > datetime.now(UTC) + _MARGIN:
            context.load_cert_chain(path)
            return context
    pem = _new_certificate(address)
    try:
        write_atomically(path, pem)
        context.load_cert_chain(path)
    except OSError:
        try:
            with tempfile.TemporaryDirectory() as spare:  # ssl reads a key only from a file.
                Path(spare, path.name).write_bytes(pem)
                context.load_cert_chain(Path(spare, path.name))
        except OSError:
            raise SetupError("page.terminal.no_certificate") from None
        warn(Message("page.terminal.certificate_not_saved"))
    return context


def _new_certificate(address: str) -> bytes:
    """The certificate and its key. It can vouch for this one address, and for nothing else."""
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _MARGIN
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "gofish-voice")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(IPv4Address(address))]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return certificate.public_bytes(Encoding.PEM) + secret


async def accept_both(
    listeners: list[socket.socket],
    protocol: Callable[[], asyncio.Protocol],
    context: ssl.SSLContext | None,
) -> None:
    """Serve until cancelled. The first byte of each connection shows whether it is encrypted."""
    loop = asyncio.get_running_loop()

    async def serve(client: socket.socket) -> None:
        readable = asyncio.Event()
        loop.add_reader(client, readable.set)
        try:
            try:
                await asyncio.wait_for(readable.wait(), _FIRST_BYTE_SECONDS)
            finally:
                loop.remove_reader(client)
            is_tls = client.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE
            await loop.connect_accepted_socket(protocol, client, ssl=context if is_tls else None)
        except (OSError, asyncio.CancelledError):  # A browser hangs up to show its warning.
            client.close()

    async def accept(listener: socket.socket) -> None:
        listener.setblocking(False)
        with listener:
            while True:
                try:
                    tasks.create_task(serve((await loop.sock_accept(listener))[0]))
                except OSError:  # Out of file handles, until some of these time out.
                    await asyncio.sleep(1)

    async with asyncio.TaskGroup() as tasks:
        await asyncio.gather(*map(accept, listeners))
