"""Bad requests, as a client with default settings reads the answers."""

import math
import re

import grpc
import pytest
from harness import SECTION_FORMATS, SERVICE, api, failure, rejection_pb


def y(**params):
    return {"section": {"profile": "Y", "params": params}}


def test_a_rejection_has_the_sentence_and_all_three_details(server):
    error = failure(server.section, "Y", {"arm_mm": 15})
    assert error.message == "arm_mm is 15 but must be at least 18.5589 mm to hold a 15.875 mm strap"
    assert (error.reason, error.fields) == ("SIZE_TOO_SMALL", ["section.params.arm_mm"])
    (violation,) = error.rejection.violations
    mitre = (0.6 + 0.504 * math.cos(math.pi / 3)) / math.sin(math.pi / 3)
    assert violation.limit == pytest.approx(mitre + 16.375 + 1.2, abs=1e-12)
    assert (violation.parameter, violation.value, violation.unit) == ("arm_mm", 15, "mm")
    assert (violation.bound, violation.message) == (rejection_pb.BOUND_MIN, error.message)


@pytest.mark.parametrize(
    ("request_fields", "field", "reason", "words"),
    [
        (y(wall_mm=math.nan), "section.params.wall_mm", "NOT_FINITE", "finite"),
        (y(fillet_mm=math.inf), "section.params.fillet_mm", "NOT_FINITE", "finite"),
        (y(arm_mm=-math.inf), "section.params.arm_mm", "NOT_FINITE", "finite"),
        (y(arm_mm=1e300), "section.params.arm_mm", "OUT_OF_RANGE", "at most 2000 mm"),
        (y(arm_mm=-1e300), "section.params.arm_mm", "SIZE_TOO_SMALL", "at least 18.5589 mm"),
        (y(fillet_mm=1e300), "section.params.fillet_mm", "RADIUS_DOES_NOT_FIT", "at most"),
        (y(bundle_count=1e300), "section.params.bundle_count", "OUT_OF_RANGE", "at most 20"),
        (y(bundle_count=1.5), "section.params.bundle_count", "NOT_WHOLE", "whole"),
        (y(spred_deg=90), "section.params.spred_deg", "UNKNOWN_PARAMETER", "mean spread_deg?"),
        ({"section": {"profile": "Dimond"}}, "section.profile", "UNKNOWN_PROFILE", "mean Diamond?"),
        ({"section": {"profile": "Y", "family": "4x"}}, "section.family", "WRONG_FAMILY", "3x"),
        ({"section": {"profile": "Y", "strap": "steel"}}, "section.strap", "UNKNOWN_STRAP", "1/2"),
        ({}, "section.profile", "MISSING", "choose from Triangle"),
        (y() | {"formats": [0]}, "formats", "UNSUPPORTED_FORMAT", "FORMAT_UNSPECIFIED"),
        (y() | {"formats": [77] * 9999}, "formats", "UNSUPPORTED_FORMAT", "has 77"),
    ],
)
@pytest.mark.parametrize("method", ["BuildSection", "BuildMember"])
def test_one_fault(server, method, request_fields, field, reason, words):
    request = getattr(api, method + "Request")(**request_fields)
    error = failure(getattr(server.stub, method), request)
    (violation,) = error.rejection.violations
    assert (violation.parameter, violation.reason) == (field.split(".")[-1], reason)
    assert (error.fields, error.reason) == ([field], reason)
    assert violation.parameter in error.message
    assert words in error.message
    assert server.section("Y").report.section_parts == 1


@pytest.mark.parametrize(
    ("fields", "parameter", "reason"),
    [
        ({"length_mm": 0}, "length_mm", "OUT_OF_RANGE"),
        ({"length_mm": 100001}, "length_mm", "OUT_OF_RANGE"),
        ({"length_mm": math.nan}, "length_mm", "NOT_FINITE"),
        ({"density_g_cm3": 0}, "density_g_cm3", "OUT_OF_RANGE"),
        ({"density_g_cm3": 1, "material": "PLA"}, "density_g_cm3", "CONFLICT"),
        ({"material": "PTEG"}, "material", "UNKNOWN_MATERIAL"),
    ],
)
def test_a_members_own_fields(server, fields, parameter, reason):
    error = failure(server.member, "Y", **fields)
    assert (error.fields, error.reason) == ([parameter], reason)


def test_valid_names_come_nearest_first(server):
    (violation,) = failure(server.member, "Y", material="PTEG").rejection.violations
    assert violation.allowed[0] == "PETG"
    assert set(violation.allowed) == {
        *("PLA", "PETG", "ABS", "ASA", "Nylon"),
        *("steel", "aluminium", "stainless"),
    }
    assert not violation.HasField("limit")


def test_a_section_cannot_be_an_stl(server):
    (violation,) = failure(server.section, "Y", formats=["FORMAT_STL"]).rejection.violations
    assert list(violation.allowed) == SECTION_FORMATS


@pytest.mark.parametrize("count", [0, 2001])
def test_a_batch_has_from_1_to_2000_sections(server, count):
    (violation,) = failure(server.batch, [{"profile": "Y"}] * count).rejection.violations
    assert (violation.parameter, violation.value) == ("sections", count)
    assert violation.limit == (2000 if count else 1)


@pytest.mark.parametrize("letter", ["x", "%", "\u00e9", "\U0001f529", "\x01", "\u0085", '"'])
def test_500_long_unknown_names_still_reach_a_default_client(server, letter):
    names = {letter * 200 + str(i): 1 for i in range(500)}
    section = {"profile": "Y", "family": letter * 999, "strap": letter * 999, "params": names}
    error = failure(server.stub.BuildSection, api.BuildSectionRequest(section=section))
    rejection = error.rejection
    assert error.status.ByteSize() < 4096
    assert len(rejection.violations) + rejection.omitted_count == 502
    assert len(error.fields) == len(rejection.violations) > 0
    assert re.search(r"; and \d+ more$", error.message)
    assert error.message.isprintable()


def test_the_same_faults_read_the_same_whatever_the_maps_order(server):
    names = [f"name{i}" for i in range(50)] + ["wall_mm"]
    errors = [failure(server.section, "Y", dict.fromkeys(n, 0)) for n in (names, names[::-1]) * 3]
    assert len({error.status.SerializeToString() for error in errors}) == 1


def test_every_number_at_fault_is_named_at_once(server, catalogue):
    names = [parameter.name for parameter in catalogue.profiles[1].parameters]
    error = failure(server.section, "A Frame", dict.fromkeys(names, math.nan))
    assert [violation.parameter for violation in error.rejection.violations] == names
    assert all(name in error.message for name in names)


@pytest.mark.parametrize(
    ("profile", "params"),
    [
        ("Diamond", {"side_mm": 1}),
        ("Three-Fin", {"fillet_mm": 50}),
        ("Triangle", {"corner_radius_mm": 50}),
        ("T", {"corner_radius_mm": 50}),
    ],
)
def test_the_limit_builds_and_so_does_the_printed_one(server, profile, params):
    (violation,) = failure(server.section, profile, params).rejection.violations
    name = violation.parameter
    printed = float(re.search(r"at (?:least|most) (\S+)", violation.message)[1])
    for value in (violation.limit, printed):
        assert server.section(profile, {name: value}).resolved.params[name] == value
    past = violation.limit + (2e-6 if violation.bound == rejection_pb.BOUND_MAX else -2e-6)
    assert failure(server.section, profile, {name: past}).reason == violation.reason


@pytest.mark.parametrize(
    "payload",
    [b"\xff\xff\xff", b"\xff" * 9999, b"\x0a\x03\x12\x01\xff"],
    ids=["junk", "much junk", "not UTF-8"],
)
def test_bytes_that_are_no_request(server, payload):
    error = failure(server.channel.unary_unary(f"/{SERVICE}/BuildSection"), payload)
    assert (error.code, error.reason) == (grpc.StatusCode.INVALID_ARGUMENT, "MALFORMED_REQUEST")
