"""A proxy that passes calls on to the real server, and may record, delay or alter them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from harness import SERVICE, api


class GoBetween(grpc.GenericRpcHandler):
    """Passes each call on to the server. `meddle` may change the reply, or end the call."""

    def __init__(self, server, meddle):
        self.server, self.meddle = server, meddle
        self.requests, self.peers = [], set()

    def service(self, details):
        _, service, method = details.method.split("/")
        if service != SERVICE:
            return None

        def handle(data, context):
            request = getattr(api, f"{method}Request").FromString(data)
            return answer(method, request, context).SerializeToString()

        def handle_stream(data, context):
            request = getattr(api, f"{method}Request").FromString(data).request
            reply = answer(method.replace("Stream", "Build"), request, context)
            event = getattr(api, f"{method}Response")(chunk=reply.SerializeToString())
            yield event.SerializeToString()

        def answer(method, request, context):
            try:
                reply = getattr(self.server.stub, method)(request)
            except grpc.RpcError as error:
                context.abort(error.code(), error.details())  # This drops the Rejection detail.
            if method != "ListProfiles":
                self.requests.append(request)
                self.peers.add(context.peer())
                self.meddle(reply, context)
            return reply

        if method.startswith("Stream"):
            return grpc.unary_stream_rpc_method_handler(handle_stream)
        return grpc.unary_unary_rpc_method_handler(handle)


@contextmanager
def go_between(server, meddle=lambda reply, context: None):
    handler = GoBetween(server, meddle)
    listener = grpc.server(ThreadPoolExecutor(8), [handler])
    handler.endpoint = f"127.0.0.1:{listener.add_insecure_port('127.0.0.1:0')}"
    listener.start()
    try:
        yield handler
    finally:
        listener.stop(0).wait()


def refuse(reply, context):
    context.abort(grpc.StatusCode.UNAVAILABLE, "not today")
