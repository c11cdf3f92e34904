"""A client that has no .proto files, and learns everything by reflection."""

import json

import pytest
from harness import SERVICE, run

pytestmark = pytest.mark.grpcurl


@pytest.fixture
def grpcurl(server):
    def call(*words, data=None):
        body = ["-d", json.dumps(data)] if data is not None else []
        return run("grpcurl", "-plaintext", *body, server.endpoint, *words)

    return call


def test_list(grpcurl):
    assert {SERVICE, "grpc.health.v1.Health"} <= set(grpcurl("list").stdout.split())
    assert f"{SERVICE}.BatchBuildSections" in grpcurl("list", SERVICE).stdout.split()


def test_describe(grpcurl):
    assert "rpc BuildMember" in grpcurl("describe", SERVICE).stdout
    assert "map<string, double> params" in grpcurl("describe", "mechc.v1.Section").stdout


def test_call(grpcurl):
    request = {"section": {"profile": "Y"}, "length_mm": 10, "formats": ["FORMAT_STL"]}
    built = json.loads(grpcurl(f"{SERVICE}/BuildMember", data=request).stdout)
    assert built["member"]["volume_mm3"] == pytest.approx(1348.957, abs=1e-3)
    assert built["files"][0]["name"] == "y-10mm.stl"


def test_a_rejections_details_are_decoded(grpcurl):
    request = {"section": {"profile": "Y", "params": {"arm_mm": 15}}}
    printed = grpcurl(f"{SERVICE}/BuildSection", data=request).stderr
    for text in ("InvalidArgument", '"bound": "BOUND_MIN"', '"field": "section.params.arm_mm"'):
        assert text in printed


@pytest.mark.parametrize("service", ["", SERVICE])
def test_health(grpcurl, service):
    printed = grpcurl("grpc.health.v1.Health/Check", data={"service": service}).stdout
    assert json.loads(printed) == {"status": "SERVING"}
