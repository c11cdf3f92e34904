"""Turns gRPC's errors into the package's exceptions."""

import re
from typing import TypeVar

import grpc
from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from mechc.connection import Connection
from mechc.errors import Error, Rejected, TimedOut, Unreachable, Violation
from mechc.v1.rejection_pb2 import Rejection

_Detail = TypeVar("_Detail", bound=Message)

_HOW_TO_START = (
    "Start the service with `./dev serve` in its repository, or with `mechc-server`, "
    "or set MECHC_ENDPOINT to where it runs."
)
_IF_TLS = (
    "If it is running, check that it serves TLS, that the authority and the server name fit its "
    "certificate, and that it accepts the client's."
)
_IF_PLAIN = "If it serves TLS, set MECHC_TLS=1 or MECHC_CA_CERT."


def error_of(
    failure: grpc.RpcError, connection: Connection, timeout: float, rejected: type[Rejected]
) -> Error:
    code, message = failure.code(), failure.details() or ""
    status = rpc_status.from_call(failure) or status_pb2.Status()  # type: ignore[arg-type]
    reason = _detail(status, error_details_pb2.ErrorInfo).reason
    if code == grpc.StatusCode.INVALID_ARGUMENT:
        rejection = _detail(status, Rejection)
        violations = [Violation.of(sent) for sent in rejection.violations]
        return rejected(message, violations, rejection.omitted_count)
    if code == grpc.StatusCode.UNAVAILABLE and not reason:
        advice = f"{_HOW_TO_START} {_IF_TLS if connection.tls else _IF_PLAIN}"
        return Unreachable(f"Nothing answers at {connection.endpoint}. {advice} ({message})", code)
    if code == grpc.StatusCode.DEADLINE_EXCEEDED:
        if reason:
            return TimedOut(message, code, reason)
        if status.message:  # The server answered, and its message names the step.
            return TimedOut(f"{message}; allow a longer timeout than {timeout:g} s", code)
        silence = f"{connection.endpoint} gave no answer in {timeout:g} s."
        advice = f"Allow a longer timeout. Or is it not running? {_HOW_TO_START}"
        return TimedOut(f"{silence} {advice}", code)
    sizes = re.search(r"larger than max \((\d+) vs\. (\d+)\)", message)
    if code == grpc.StatusCode.RESOURCE_EXHAUSTED and sizes:
        fault = f"the request is {sizes[1]} bytes, past the server's limit of {sizes[2]}"
        return Error(f"{fault}; raise its --max-request-bytes", code)
    retry = _detail(status, error_details_pb2.RetryInfo)
    delay = retry.retry_delay.ToTimedelta().total_seconds() if retry.ListFields() else None
    return Error(message or f"the call failed with {code.name}", code, reason, delay)


def _detail(status: status_pb2.Status, kind: type[_Detail]) -> _Detail:
    found = kind()
    any(packed.Unpack(found) for packed in status.details)
    return found
