"""Chooses the service's endpoint and TLS settings, and opens channels to it."""

import os
import re
import ssl
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import grpc

DEFAULT_ENDPOINT = "127.0.0.1:50051"
DEFAULT_TIMEOUT_S = 60.0
MOST_TIMEOUT_S = 1e6

StrPath = str | os.PathLike[str]

# docs/how-to/deploy.md explains these figures, and the C++ clients have them too.
_CHANNEL_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.service_config", files("mechc").joinpath("service-config.json").read_text()),
    ("grpc.max_receive_message_length", -1),  # Only the server limits the size of a reply.
    ("grpc.min_reconnect_backoff_ms", 5000),  # Despite its name, this limits a handshake's time.
    # These waits are shorter than one call's retries, so a call finds a replica that has just come.
    ("grpc.dns_min_time_between_resolutions_ms", 300),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 300),
    # A silent replica is pinged, and left if it does not answer.
    ("grpc.keepalive_time_ms", 3000),
    ("grpc.keepalive_timeout_ms", 7000),
    ("grpc.http2.ping_timeout_ms", 7000),  # Without this, grpcio waits a minute for the answer.
    ("grpc.http2.max_pings_without_data", 0),
    # gRPC would size its window by pings, whose answers wait behind a large reply on a slow link.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 8 << 20),
    ("grpc.per_rpc_retry_buffer_size", 2**31 - 1),  # By default, 256 KiB is too much to send again.
]
_LAST_RESORT_OPTIONS = [("grpc.use_local_subchannel_pool", 1), ("grpc.inhibit_health_checking", 1)]


@dataclass(frozen=True)
class Tls:
    """The paths of PEM files. Without `ca_cert`, gRPC's public authorities are trusted."""

    ca_cert: StrPath | None = None
    client_cert: StrPath | None = None
    client_key: StrPath | None = None
    server_name: str | None = None


@dataclass(frozen=True)
class Connection:
    endpoint: str
    tls: Tls | None
    # Such a channel makes connections of its own, and also calls replicas that are draining.
    is_last_resort: bool = False

    def __post_init__(self) -> None:
        if self.tls:
            _check_files(self.tls)

    @classmethod
    def choose(cls, endpoint: str | None, tls: Tls | bool | None) -> Self:
        """Takes from the environment what the caller left out."""
        endpoint = endpoint_given(endpoint) or DEFAULT_ENDPOINT
        # gRPC would treat a URL as a host name, and would wrap around a port above 65535.
        if scheme := re.match(r"(?i)(https?|grpcs?|tcp)://", endpoint):
            raise ValueError(f"the endpoint is HOST:PORT, without {scheme[0]}")
        if (port := re.match(r"(?!unix).*:(\d+)$", endpoint)) and int(port[1]) > 65535:
            raise ValueError(f"the endpoint's port is {port[1]} but must be at most 65535")
        if tls is None:
            tls = _tls_in_environment()
        return cls(endpoint, Tls() if tls is True else tls or None)

    def channel(self) -> grpc.Channel:
        if self.tls:
            return grpc.secure_channel(self.endpoint, _credentials(self.tls), self._options())
        return grpc.insecure_channel(self.endpoint, self._options())

    def async_channel(self) -> grpc.aio.Channel:
        if self.tls:
            return grpc.aio.secure_channel(self.endpoint, _credentials(self.tls), self._options())
        return grpc.aio.insecure_channel(self.endpoint, self._options())

    def _options(self) -> list[tuple[str, Any]]:
        options = _CHANNEL_OPTIONS + (_LAST_RESORT_OPTIONS if self.is_last_resort else [])
        if self.tls and self.tls.server_name:
            options.append(("grpc.ssl_target_name_override", self.tls.server_name))
        if self.endpoint.startswith("unix-abstract:"):  # gRPC would send it to an https_proxy.
            options.append(("grpc.enable_http_proxy", 0))
        return options


def endpoint_given(endpoint: str | None) -> str:
    """Returns the caller's endpoint or the environment's. It is empty if neither has one."""
    return (endpoint or os.environ.get("MECHC_ENDPOINT", "")).strip()


def checked_timeout(seconds: float) -> float:
    if not 0 < seconds <= MOST_TIMEOUT_S:
        raise ValueError(
            f"the timeout is {seconds} but must be over 0 and at most {MOST_TIMEOUT_S:.0f} seconds"
        )
    return seconds


def _tls_in_environment() -> Tls | bool:
    names = ("MECHC_CA_CERT", "MECHC_CLIENT_CERT", "MECHC_CLIENT_KEY", "MECHC_SERVER_NAME")
    given = Tls(*(os.environ.get(name) or None for name in names))
    # Any other word turns TLS on, so that a typing mistake never gives plain text.
    is_off = os.environ.get("MECHC_TLS", "").strip().lower() in ("", "0", "false", "no", "off")
    return given if given != Tls() else not is_off


def _credentials(tls: Tls) -> grpc.ChannelCredentials:
    paths = (tls.ca_cert, tls.client_key, tls.client_cert)
    return grpc.ssl_channel_credentials(
        *(Path(path).read_text("utf-8-sig").encode() if path else None for path in paths)
    )


def _check_files(tls: Tls) -> None:
    """Checks the PEM files now, since for a bad one gRPC says only that the connection failed."""
    if bool(tls.client_cert) != bool(tls.client_key):
        raise ValueError("a client certificate and its key must be given together")
    checker = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if tls.ca_cert:
            checker.load_verify_locations(tls.ca_cert)
    except OSError as error:
        raise ValueError(f"cannot use {tls.ca_cert} as PEM authorities: {error}") from None
    try:
        if tls.client_cert:
            checker.load_cert_chain(tls.client_cert, tls.client_key, password="")
    except OSError as error:
        raise ValueError(
            f"cannot use {tls.client_cert} and {tls.client_key} as a PEM certificate and its key, "
            f"with no passphrase: {error}"
        ) from None
