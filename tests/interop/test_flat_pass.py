"""The flat pass gives the part that the kernel's booleans give."""

import build123d as bd
import grpc
import pytest
from flat_parts import random_flat_part
from google.protobuf.json_format import MessageToDict
from harness import saved


@pytest.fixture(scope="module")
def alone(start_server):
    with start_server("--workers=1", "--worker-cache-percent=0") as running:
        yield running


def flat_steps(server):
    return server.metric("mechc_cache_steps_total", result="flat")


def answer(server, part, **fields):
    try:
        return server.part(part, **fields)
    except grpc.RpcError as error:
        return error.details()


def leaves(value, path=""):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {k: v for key, item in items for k, v in leaves(item, f"{path}/{key}").items()}
    return {path: value}


def meaning(reply):
    """A point within a face or on an edge may be any such point, so those are left out."""
    report = MessageToDict(reply.report, always_print_fields_with_no_presence=True)
    for key in ("faces", "edges"):
        report[key] = {each["id"]: each | {"pointMm": 0} for each in report[key]}
    return leaves([report, sorted(each.message for each in reply.warnings)])


def about(value):
    return pytest.approx(value, rel=1e-6, abs=1e-5) if isinstance(value, float) else value


def round_pieces(reply):
    return sum(face.surface_type == "cylinder" and "~" in face.id for face in reply.report.faces)


def check_against_kernel(server, seed, folder):
    """Returns whether the flat pass did any of the part, and the reports could be compared."""
    before = flat_steps(server)
    ours = answer(server, random_flat_part(seed, has_cone=False), formats=["FORMAT_STEP"])
    after = flat_steps(server)
    if after == before:
        return False
    kernels = answer(server, random_flat_part(seed, has_cone=True))
    assert flat_steps(server) == after
    if isinstance(ours, str) or isinstance(kernels, str):
        assert ours == kernels, seed
        return True
    read = bd.import_step(saved(ours.files[0], folder))
    assert read.is_valid, seed
    assert read.volume == pytest.approx(kernels.report.volume_mm3, rel=1e-6), seed
    # The kernel sometimes fails to join two faces of one cylinder across its seam.
    if round_pieces(kernels) > round_pieces(ours):
        return False
    assert meaning(ours) == {key: about(value) for key, value in meaning(kernels).items()}, seed
    return True


def test_random_flat_parts_are_the_kernels(alone, request, tmp_path):
    count = request.config.getoption("--random-intents")
    flat = sum(check_against_kernel(alone, seed, tmp_path) for seed in range(count))
    assert flat > 0.7 * count
